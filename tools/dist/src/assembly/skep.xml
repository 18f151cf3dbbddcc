<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>skep</id>
  <formats>
    <format>dir</format>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>../../bin/skep</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../../LICENSE</source>
    </file>
    <file>
      <source>../yaml/src/main/resources/dev/skep/yaml/skep.schema.json</source>
    </file>
    <file>
      <source>../yaml/src/assembly/training.skep.yaml</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../cli/target/skep-cli-${project.version}-launcher.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>on-hive-4.0.jar</destName>
    </file>
    <file>
      <source>${project.build.directory}/${project.build.finalName}-launcher.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>on-hive-3.1.jar</destName>
    </file>
  </files>
  <!-- A jar that both Hives use is stored once. The manifests of the two jars above name those of each. -->
  <fileSets>
    <fileSet>
      <directory>../cli/target/dependency</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <!-- skep-templates holds its own copy of Jinjava, but within one build Maven still lists these for it. -->
      <excludes>
        <exclude>com.hubspot*:*</exclude>
      </excludes>
      <outputFileNameMapping>${artifact.artifactId}-${artifact.baseVersion}${dashClassifier?}.jar</outputFileNameMapping>
    </dependencySet>
  </dependencySets>
</assembly>
