package example;

import dev.skep.yaml.YamlTests;

@YamlTests("src/test/hive")
class DatesTest {}
