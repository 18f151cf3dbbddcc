<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-hive4-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../hive4-parent</relativePath>
  </parent>

  <artifactId>skep-hive41</artifactId>
  <description>Unit tests for Hive SQL, on real Hive 4.1 inside the test JVM.</description>

  <properties>
    <hive.version>4.1.0</hive.version>
    <!-- The jars around hive-exec come from earlier releases. docs/hive-versions.md says what that means. -->
    <hive.service.version>4.0.1</hive.service.version>
    <hive.jdbc.version>4.1.0</hive.jdbc.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.datanucleus</groupId>
      <artifactId>javax.jdo</artifactId>
      <version>3.2.0-release</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <!-- The JDBC driver parses addresses with this. -->
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-common</artifactId>
      <version>4.1.118.Final</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>com.opencsv</groupId>
      <artifactId>opencsv</artifactId>
      <version>5.9</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
