package dev.skep.internal.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.TestPlan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that the state after some repeatable statements depends on, apart from their text.
 *
 * @param surroundings the emulator, the settings and so on, which must all be the same
 * @param values the variables and system properties, of which only those that are used must be
 * @param references the text of each {@code ${...}} that was seen
 * @param importedFiles what each imported file held
 * @param missingFolders see {@link RepeatableStatements#missingFolders}
 */
record SetUpInputs(
    List<Object> surroundings,
    Map<String, String> values,
    Set<String> references,
    Map<Path, ByteBuffer> importedFiles,
    Set<Path> missingFolders) {

  /** The settings of Skep's that no repeatable statement heeds. Tests often differ in these. */
  private static final Set<String> IRRELEVANT_SETTINGS =
      Stream.of(Setting.CLOCK, Setting.VARY, Setting.VARY_SEED, Setting.KEEP_FOLDER)
          .map(Setting::key)
          .collect(toSet());

  /** The system properties that Hive, Hadoop or Skep read without being asked to. */
  private static final Pattern ENGINE_PROPERTY =
      Pattern.compile(
          "(hive|metastore|mapred|mapreduce|tez|fs|orc|parquet|skep)\\..*|user.name|HADOOP_USER_NAME");

  /** Takes the inputs that are known before any statement has run. */
  static SetUpInputs of(TestPlan plan) {
    Map<String, String> settings = new HashMap<>();
    Map<String, String> values = new HashMap<>();
    plan.variables().forEach((name, value) -> values.put("hivevar:" + name, value));
    plan.settings()
        .forEach(
            (key, value) ->
                (IRRELEVANT_SETTINGS.contains(key) ? values : settings)
                    .put("hiveconf:" + key, value));
    for (String key : System.getProperties().stringPropertyNames()) {
      (ENGINE_PROPERTY.matcher(key).matches() ? settings : values)
          .put("system:" + key, System.getProperty(key, ""));
    }
    List<Object> surroundings =
        List.of(plan.emulator(), plan.cwd(), settings, ZoneId.systemDefault(), Locale.getDefault());
    return new SetUpInputs(surroundings, values, Set.of(), Map.of(), Set.of());
  }

  /** These inputs, with those that came to light while the statements ran. */
  SetUpInputs with(Set<String> seen, Set<Path> files, Set<Path> missing) {
    Map<Path, ByteBuffer> contents = new HashMap<>();
    files.forEach(file -> contents.put(file, read(file)));
    return new SetUpInputs(surroundings, values, Set.copyOf(seen), contents, missing);
  }

  /** Whether the same statements would have these same inputs in another test. */
  boolean holdFor(SetUpInputs other) {
    return surroundings.equals(other.surroundings)
        && Stream.concat(values.keySet().stream(), other.values.keySet().stream())
            .filter(name -> !Objects.equals(values.get(name), other.values.get(name)))
            .noneMatch(this::isUsed)
        && missingFolders.stream().noneMatch(Files::exists)
        && importedFiles.entrySet().stream()
            .allMatch(file -> read(file.getKey()).equals(file.getValue()));
  }

  /** A reference may leave out the name's prefix, and a nested one can make any name. */
  private boolean isUsed(String name) {
    String bare = name.substring(name.lastIndexOf(':') + 1);
    return references.stream().anyMatch(text -> text.endsWith(bare) || text.contains("$"));
  }

  /** The bytes of a file, or the size and time of a jar. An unreadable file equals no other. */
  private static ByteBuffer read(Path file) {
    try {
      return ByteBuffer.wrap(
          file.toString().endsWith(".jar")
              ? (Files.size(file) + " " + Files.getLastModifiedTime(file)).getBytes(UTF_8)
              : Files.readAllBytes(file));
    } catch (IOException e) {
      return ByteBuffer.allocate(Long.BYTES).putLong(0, System.nanoTime());
    }
  }
}
