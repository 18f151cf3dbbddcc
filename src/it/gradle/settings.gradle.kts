rootProject.name = "skep-gradle-sample"
