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

  <artifactId>skep-coverage</artifactId>
  <description>Shows what tests miss: coverage of SQL, and mutation testing.</description>

  <properties>
    <!-- -Dtested.engine=skep-hive3 runs this module's tests on Hive 3. -->
    <tested.engine>skep-core</tested.engine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-sql</artifactId>
      <version>${project.version}</version>
    </dependency>

    <!-- The viewer of mutation.json. -->
    <dependency>
      <groupId>io.stryker-mutator</groupId>
      <artifactId>mutation-testing-elements</artifactId>
      <version>3.7.0</version>
    </dependency>

    <!-- The user brings the module for one Hive version, and Jackson with it. -->
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>${tested.engine}</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
