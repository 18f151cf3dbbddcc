package dev.skep.samples;

import dev.skep.yaml.YamlTests;

@YamlTests("src/test/hive")
class OrdersTest {}
