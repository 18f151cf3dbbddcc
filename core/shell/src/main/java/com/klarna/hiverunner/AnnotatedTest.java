package com.klarna.hiverunner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.klarna.hiverunner.annotations.HiveProperties;
import com.klarna.hiverunner.annotations.HiveResource;
import com.klarna.hiverunner.annotations.HiveRunnerSetup;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.annotations.HiveSetupScript;
import com.klarna.hiverunner.config.HiveRunnerConfig;
import dev.skep.internal.shell.Resource;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Script;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the plan of a test from the annotations on its instances. */
final class AnnotatedTest {
  private final String name;
  private final List<Object> instances;
  private final ClassLoader loader;
  private final List<TestField> shellFields = new ArrayList<>();
  private final List<HiveSQL> underTest = new ArrayList<>();
  private final HiveRunnerConfig config = new HiveRunnerConfig();

  /**
   * Finds the fields.
   *
   * @param instances the test's instance, after those that enclose it
   * @param onParameter the annotation on a parameter of the test method, or null
   */
  AnnotatedTest(String method, List<Object> instances, @Nullable HiveSQL onParameter) {
    Class<?> type = instances.get(instances.size() - 1).getClass();
    this.name = type.getSimpleName() + "." + method;
    this.instances = instances;
    this.loader = type.getClassLoader();
    for (Object instance : instances) {
      List<TestField> found = TestField.find(List.of(instance), HiveSQL.class);
      if (found.size() > 1) {
        throw new IllegalStateException(
            "%s has %s @HiveSQL fields, %s, but a test has one shell. Keep one of them."
                .formatted(instance.getClass().getSimpleName(), found.size(), found));
      }
      shellFields.addAll(found);
    }
    for (TestField field : shellFields) {
      field.requireAssignable(HiveShell.class);
      underTest.add(field.annotation(HiveSQL.class));
    }
    if (onParameter != null) {
      underTest.add(onParameter);
    }
    for (TestField field : TestField.find(instances, HiveRunnerSetup.class)) {
      config.override(field.value(HiveRunnerConfig.class));
    }
  }

  /** Starts the engine early, unless the class has a configuration, which may name a cluster. */
  static void warmUp(Class<?> testClass) {
    if (TestField.hierarchy(testClass).stream()
        .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
        .noneMatch(field -> field.isAnnotationPresent(HiveRunnerSetup.class))) {
      TestPlan.warmUp();
    }
  }

  HiveRunnerConfig config() {
    return config;
  }

  boolean hasShellField() {
    return !shellFields.isEmpty();
  }

  IllegalStateException noShellField() {
    return new IllegalStateException(
        name
            + " has no field to receive the shell. Add this to its class: @HiveSQL HiveShell"
            + " shell;");
  }

  /** Whether the shell starts before the test. The innermost {@code @HiveSQL} decides. */
  boolean startsByItself() {
    return underTest.isEmpty() || underTest.get(underTest.size() - 1).autoStart();
  }

  /** Leases the test's shell, with these further listeners, and puts it in its fields. */
  Shell open(List<StatementListener> listeners) throws Exception {
    ShellBuilder builder = new ShellBuilder().name(name).config(config);
    for (TestField field : TestField.find(instances, HiveProperties.class)) {
      Map<?, ?> settings = field.value(Map.class);
      settings.forEach(
          (key, value) -> builder.setting(String.valueOf(key), field.text(key, value)));
    }
    Shell shell =
        ClassFixtures.open(
            instances,
            builder,
            own -> {
              addScriptsAndResources(own);
              listeners.forEach(own::listener);
            });
    ForwardingShell.handOver(shell, instances, shellFields);
    return shell;
  }

  private void addScriptsAndResources(ShellBuilder builder) {
    builder.name(name);
    for (TestField field : TestField.find(instances, HiveSetupScript.class)) {
      Object content = field.textOrPath();
      builder.setupScript(
          content instanceof Path file
              ? Script.read(file, UTF_8)
              : Script.of(field.toString(), (String) content));
    }
    for (TestField field : TestField.find(instances, HiveResource.class)) {
      String target = field.annotation(HiveResource.class).targetFile();
      Object content = field.textOrPath();
      if (content instanceof Path file) {
        builder.resource(Resource.ofFile(target, file).withinTestFolder());
      } else {
        builder.resource(Resource.ofText(target, (String) content).withinTestFolder());
      }
    }
    for (HiveSQL annotation : underTest) {
      Charset charset = charset(annotation.encoding());
      for (String file : annotation.files()) {
        builder.script(Script.resource(file, loader, charset));
      }
    }
  }

  private static Charset charset(String encoding) {
    try {
      return encoding.isEmpty() ? UTF_8 : Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "@HiveSQL has the encoding '%s', which Java does not know. Use a name such as UTF-8 or ISO-8859-1."
              .formatted(encoding),
          e);
    }
  }
}
