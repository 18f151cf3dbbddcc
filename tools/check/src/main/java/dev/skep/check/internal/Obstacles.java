package dev.skep.check.internal;

import dev.skep.check.internal.Finding.Kind;
import dev.skep.internal.shell.UnknownName;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Hint.Audience;
import dev.skep.script.Place;
import dev.skep.script.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells an error in a script from something that production has and this check lacks. */
final class Obstacles {

  private static final Pattern MISSING_CLASS =
      Pattern.compile(
          "(?i)cannot validate serde|cannot find class|ClassNotFound|NoClassDefFound"
              + "|class \\S+ not found|Unable to load class|storage handler");

  private static final Pattern MISSING_SCHEMA =
      Pattern.compile("Unable to read schema from given path|Invalid schema reported");

  private static final String ADD_JAR = "list its jar under 'jars' in skep.yaml";

  /** The name by which a comment or {@code ignore} lets a shell command pass. */
  static final String SHELL_COMMAND = "shell-command";

  /** A command on one line. Beeline's own, such as !connect, are no shell commands. */
  private static final Pattern ESCAPE = Pattern.compile("(?i)!(?!(run|connect|sql|all|go)\\b).*");

  private Obstacles() {}

  static boolean isShellCommand(Statement statement) {
    return ESCAPE.matcher(statement.text()).matches();
  }

  static Finding shellCommand(Place place) {
    Hint fix =
        Hint.of(
            "If it runs no SQL, write '-- skep:ignore(%s)' on the line above, or name %1$s under 'ignore' in skep.yaml."
                .formatted(SHELL_COMMAND));
    return finding(Failure.reading(place, "A check runs no shell command", fix), place);
  }

  /** Words a failure as a finding, with the fix that a project file offers. */
  static Finding finding(Failure failure, Place otherwise) {
    Optional<String> fix = fixFor(failure);
    List<Hint> hints = new ArrayList<>();
    for (Hint hint : failure.hints()) {
      String text = hint.textFor(Audience.YAML_OR_COMMAND);
      hints.add(Hint.of(text.replaceAll("\\b(in|to) (a|the) test\\b(?!')", "$1 skep.yaml")));
    }
    fix.or(() -> adviceOnUnknownName(failure)).map(Hint::of).ifPresent(hints::add);
    return Finding.of(
        new Failure(failure.phase(), failure.place(), failure.summary(), failure.reason(), hints),
        otherwise,
        failure.reason() == null || fix.isPresent() ? Kind.NOT_CHECKED : Kind.ERROR,
        null);
  }

  static boolean lacksClass(Failure failure) {
    return failure.reason() != null && MISSING_CLASS.matcher(failure.reason().text()).find();
  }

  private static Optional<String> fixFor(Failure failure) {
    if (failure.reason() == null) {
      return Optional.empty();
    }
    if (lacksClass(failure)) {
      return Optional.of("If production has this class, " + ADD_JAR + ".");
    }
    if (MISSING_SCHEMA.matcher(failure.reason().text()).find()) {
      return Optional.of(
          "If its Avro schema is a file on the cluster, define the table with its columns under 'schema'.");
    }
    // A name that is close to that of a known function is a slip.
    return unknown(failure, UnknownName.Kind.FUNCTION)
        .filter(function -> !failure.summary().contains("did you mean"))
        .map(
            function ->
                "If production has this function, put its CREATE FUNCTION in a file under 'schema', and "
                    + ADD_JAR
                    + ".");
  }

  private static Optional<String> adviceOnUnknownName(Failure failure) {
    return unknown(failure, UnknownName.Kind.TABLE)
        .or(() -> unknown(failure, UnknownName.Kind.DATABASE))
        .filter(name -> !failure.summary().contains("did you mean"))
        .map(name -> "If production has it, put its DDL in a file under 'schema' in skep.yaml.");
  }

  private static Optional<UnknownName> unknown(Failure failure, UnknownName.Kind kind) {
    return unknownName(failure).filter(name -> name.kind() == kind);
  }

  /** The name that Hive did not find, if that is why it failed. */
  static Optional<UnknownName> unknownName(Failure failure) {
    return Optional.ofNullable(failure.reason()).flatMap(reason -> UnknownName.in(reason.text()));
  }
}
