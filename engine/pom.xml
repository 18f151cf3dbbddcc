<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>skep-engine</artifactId>
  <packaging>pom</packaging>
  <description>The embedded engine. Each Hive version's module compiles its sources and runs its tests.</description>

  <dependencies>
    <!-- Each user brings one JUnit generation, and is not handed the other. -->
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>${junit4.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>${junit.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>build-helper-maven-plugin</artifactId>
          <version>3.6.1</version>
          <executions>
            <execution>
              <id>engine-sources</id>
              <goals><goal>add-source</goal></goals>
              <configuration>
                <sources><source>../engine/src/main/java</source></sources>
              </configuration>
            </execution>
            <execution>
              <id>engine-resources</id>
              <goals><goal>add-resource</goal></goals>
              <configuration>
                <resources><resource><directory>../engine/src/main/resources</directory></resource></resources>
              </configuration>
            </execution>
            <execution>
              <id>engine-test-sources</id>
              <goals><goal>add-test-source</goal></goals>
              <configuration>
                <sources><source>../engine/src/test/java</source></sources>
              </configuration>
            </execution>
            <execution>
              <id>engine-test-resources</id>
              <goals><goal>add-test-resource</goal></goals>
              <configuration>
                <resources><resource><directory>../engine/src/test/resources</directory></resource></resources>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
