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
      <source>../bin/skep</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../LICENSE</source>
    </file>
    <file>
      <source>src/main/resources/dev/skep/yaml/skep.schema.json</source>
    </file>
    <file>
      <source>src/assembly/training.skep.yaml</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>${project.build.directory}/${project.artifactId}-${project.version}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>skep-cli.jar</destName>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <outputFileNameMapping>${artifact.artifactId}-${artifact.baseVersion}${dashClassifier?}.jar</outputFileNameMapping>
    </dependencySet>
  </dependencySets>
</assembly>
