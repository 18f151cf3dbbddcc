<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>skep-consumers</artifactId>
  <packaging>pom</packaging>
  <description>Builds the projects in src/it against the packaged jars, as users would.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.test.skip>false</maven.test.skip>
    <skipTests>${maven.test.skip}</skipTests>
    <!-- The java that runs the consumers' tests. -->
    <consumers.jvm>${java.home}/bin/java</consumers.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-cli-hive3</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-mapreduce</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-pig</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>consumers</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-invoker-plugin</artifactId>
            <version>3.10.1</version>
            <configuration>
              <skipInstallation>${skipTests}</skipInstallation>
              <skipInvocation>${skipTests}</skipInvocation>
              <projectsDirectory>it</projectsDirectory>
              <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
              <!-- The jars are installed here, and not in the user's own repository. -->
              <localRepositoryPath>${project.build.directory}/repository</localRepositoryPath>
              <settingsFile>it/settings.xml</settingsFile>
              <mergeUserSettings>true</mergeUserSettings>
              <goals>
                <goal>test</goal>
              </goals>
              <properties>
                <failIfNoTests>true</failIfNoTests>
                <jvm>${consumers.jvm}</jvm>
                <aether.offline.protocols>file</aether.offline.protocols>
              </properties>
              <streamLogsOnFailures>true</streamLogsOnFailures>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>install</goal>
                  <goal>run</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>good-guest</id>
                <phase>verify</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <skip>${skipTests}</skip>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>build/GoodGuest.java</argument>
                    <argument>it</argument>
                    <argument>${project.build.directory}/it</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
