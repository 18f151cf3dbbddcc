<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>skep-dist</artifactId>
  <description>Assembles the command's archives, one for each Hive, and tests them.</description>

  <properties>
    <!-- This module names several Hives, and so is no class path. -->
    <enforcer.skip>true</enforcer.skip>
    <maven.install.skip>true</maven.install.skip>
    <only.hive/>
  </properties>

  <!-- The jars that the command has on every Hive. -->
  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-command</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-cluster-driver</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>assemble</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <commandlineArgs>-XX:TieredStopAtLevel=1 src/build/Assemble.java ${only.hive}</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- These dependencies only have Maven build the Hives first. Each Hive's module lists its own jars. -->
  <profiles>
    <profile>
      <id>every-hive</id>
      <activation>
        <property>
          <name>!only.hive</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.skep</groupId>
          <artifactId>skep-hive3</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>dev.skep</groupId>
          <artifactId>skep-core</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>dev.skep</groupId>
          <artifactId>skep-hive41</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
        <dependency>
          <groupId>dev.skep</groupId>
          <artifactId>skep-hive42</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
    </profile>
    <!-- bin/skep builds one Hive at a time, as with -Donly.hive=skep-core. -->
    <profile>
      <id>one-hive</id>
      <activation>
        <property>
          <name>only.hive</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.skep</groupId>
          <artifactId>${only.hive}</artifactId>
          <version>${project.version}</version>
          <scope>provided</scope>
          <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
