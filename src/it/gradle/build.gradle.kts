// Run `mvn -DskipTests install` in Skep's folder, and then `gradle test` here.
plugins { java }

repositories {
  mavenLocal { content { includeGroup("dev.skep") } }
  mavenCentral()
}

dependencies {
  testImplementation(platform("dev.skep:skep-bom:0.1.0-SNAPSHOT"))
  testImplementation("dev.skep:skep-core")
  testImplementation("dev.skep:skep-yaml") // Only for YAML tests.
  testImplementation("org.junit.jupiter:junit-jupiter:5.12.2")
  testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

tasks.test {
  useJUnitPlatform()
  testLogging.setExceptionFormat("full") // Prints the rows that differ.
  // Gradle runs tests again only if their inputs change, so name the folders of scripts and YAML tests.
  inputs.dir("../shared/yaml")
}

// This sample shares its tests with the Maven projects beside it.
sourceSets.test { java.srcDirs("../shared/java", "../shared/yaml") }
