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

  <artifactId>skep-core</artifactId>
  <description>Unit tests for Hive SQL, on real Hive 4.0 inside the test JVM.</description>

  <properties>
    <tez.version>0.10.4</tez.version>
    <janino.version>3.0.11</janino.version>
    <dbcp.version>2.9.0</dbcp.version>
    <!-- DataNucleus 6 fails on this Hive's Derby schema. -->
    <datanucleus.version>5.2.10</datanucleus.version>
    <datanucleus.jdo.version>5.2.8</datanucleus.jdo.version>
    <tests.left.out/>
  </properties>

  <dependencies>
    <!-- hive-exec holds the same classes. Naming the jar keeps out what it would bring into a UDF project:
         hadoop-client-api, which is a second Hadoop. -->
    <dependency>
      <groupId>org.apache.orc</groupId>
      <artifactId>orc-shims</artifactId>
      <version>1.8.5</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>

    <!-- The real clients, to which a test compares the emulators. -->
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-cli</artifactId>
      <version>4.0.1</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-beeline</artifactId>
      <version>3.1.3</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>net.sf.supercsv</groupId>
      <artifactId>super-csv</artifactId>
      <version>2.2.0</version>
      <scope>test</scope>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
