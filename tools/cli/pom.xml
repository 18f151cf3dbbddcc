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

  <artifactId>skep-cli</artifactId>
  <description>Hive tests written as YAML, their JUnit Platform engine, and the skep command.</description>

  <dependencies>
    <!-- First on the class path, so that help is printed before any other jar is opened. -->
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- For the command's archive. A build that needs it declares it. -->
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-cluster-driver</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <!-- Skep compiles against this JUnit. A project gets its own, or else the fallback. -->
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-yaml</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-check</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-engine</artifactId>
      <version>${junit.platform.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-junit-fallback</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>

    <!-- The engine brings these too. A UDF project's hive-exec brings older versions, and Maven takes the nearest. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-common</artifactId>
      <version>${hadoop.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
      <version>${jackson.version}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>


    <!-- To run Java tests with mutants. The Maven plugin brings the project's own version. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <version>${junit.platform.version}</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>${junit4.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>org.slf4j</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>

  <!-- The command's jars for Hive 4.0, from which cli-hive3 makes its archive. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
        <executions>
          <!-- Only a manifest. In the main jar, this class path would bring Hive 4.0 into a run on 3.1. -->
          <execution>
            <id>launcher</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>launcher</classifier>
              <excludes>
                <exclude>**</exclude>
              </excludes>
              <archive>
                <manifest>
                  <mainClass>dev.skep.cli.Skep</mainClass>
                  <addClasspath>true</addClasspath>
                  <useUniqueVersions>false</useUniqueVersions>
                </manifest>
                <manifestEntries>
                  <Class-Path>${project.build.finalName}.jar</Class-Path>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>com.hubspot</excludeGroupIds>
              <overWriteSnapshots>true</overWriteSnapshots>
              <silent>true</silent>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
