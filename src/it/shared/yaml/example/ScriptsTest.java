package example;

import dev.skep.yaml.YamlTests;

@YamlTests("../shared/yaml")
class ScriptsTest {}
