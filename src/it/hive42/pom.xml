<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep.it</groupId>
    <artifactId>samples</artifactId>
    <version>1</version>
    <relativePath>../shared/samples/pom.xml</relativePath>
  </parent>

  <artifactId>hive42</artifactId>
  <description>The samples on Hive 4.2.</description>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-hive42</artifactId>
      <version>@project.version@</version>
      <scope>test</scope>
    </dependency>
    <!-- Only for tests written as YAML. -->
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-yaml</artifactId>
      <version>@project.version@</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!-- A project whose Maven runs on Java 21 or later needs none of this. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <fork>true</fork>
          <executable>${newer.java}c</executable>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <jvm>${newer.java}</jvm>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
