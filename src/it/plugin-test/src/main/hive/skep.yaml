hive: "3.1"
