package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.internal.SqlNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * An exception that came out of one of the user's own functions.
 *
 * @param index where the statement, with its variables replaced, calls the function; or -1
 */
record FunctionFailure(int index, String summary) {
  private static final int MAX_FUNCTIONS = 50;
  private static final int MAX_FRAMES = 5;

  private static final Pattern NOT_THE_USERS =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|org\\.apache|com\\.google|dev\\.skep\\.(hadoop\\.)?internal)\\..*");

  /** The methods through which Hive calls a function. */
  private static final Pattern ENTRY =
      Pattern.compile("evaluate|initialize|iterate|merge|terminate\\w*|process|close");

  private static final Pattern CLASS = Pattern.compile("Function class:\\s*(\\S+)");
  private static final Pattern ARGUMENTS = Pattern.compile(" with arguments (\\{.*?})(?::|$)");
  private static final Pattern ROW = Pattern.compile("while processing row .*?(\\{.*})");

  static Optional<FunctionFailure> in(Throwable failure, SqlNode statement, Sandbox sandbox) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(failure);
    Collections.reverse(causes);
    for (Throwable thrown : causes) {
      List<StackTraceElement> frames = usersFrames(thrown);
      if (!frames.isEmpty()) {
        Optional<SqlNode> call = callOf(frames, statement, sandbox);
        String summary =
            call.map(name -> "The function " + name.name()).orElse("Code that Hive called")
                + " threw "
                + thrown
                + frames.stream()
                    .limit(MAX_FRAMES)
                    .map(frame -> "\nat " + frame)
                    .collect(Collectors.joining())
                + told(ARGUMENTS, causes)
                    .map(values -> "\nwith the arguments " + values)
                    .or(() -> told(ROW, causes).map(row -> "\nin the row " + row))
                    .orElse("");
        return Optional.of(new FunctionFailure(call.map(SqlNode::start).orElse(-1), summary));
      }
    }
    return Optional.empty();
  }

  /** The user's frames, from where the exception arose up to Hive's call. */
  private static List<StackTraceElement> usersFrames(Throwable thrown) {
    List<StackTraceElement> frames = new ArrayList<>();
    for (StackTraceElement frame : thrown.getStackTrace()) {
      String owner = frame.getClassName();
      if (owner.startsWith("org.apache.hadoop.hive.") && !frames.isEmpty()) {
        return frames.stream().anyMatch(one -> ENTRY.matcher(one.getMethodName()).matches())
            ? frames
            : List.of();
      }
      if (!NOT_THE_USERS.matcher(owner).matches()) {
        frames.add(
            new StackTraceElement(
                owner, frame.getMethodName(), frame.getFileName(), frame.getLineNumber()));
      }
    }
    return List.of();
  }

  /** Returns the name in the statement's first call of the function that these frames are in. */
  private static Optional<SqlNode> callOf(
      List<StackTraceElement> frames, SqlNode statement, Sandbox sandbox) {
    Map<String, SqlNode> calls = new LinkedHashMap<>();
    statement.find("TOK_FUNCTION", "TOK_FUNCTIONDI", "TOK_FUNCTIONSTAR").stream()
        .map(call -> call.child(0))
        .filter(name -> name.is("Identifier"))
        .forEach(name -> calls.putIfAbsent(name.name(), name));

    List<SqlNode> unmatched = new ArrayList<>();
    for (SqlNode name : calls.values().stream().limit(MAX_FUNCTIONS).toList()) {
      Optional<String> type =
          classOf(name.name(), sandbox).filter(NOT_THE_USERS.asMatchPredicate().negate());
      if (type.isPresent()) {
        if (frames.stream()
            .anyMatch(frame -> (frame.getClassName() + "$").startsWith(type.get() + "$"))) {
          return Optional.of(name);
        }
        unmatched.add(name);
      }
    }
    // The method may be inherited, or belong to an evaluator in another class.
    return unmatched.size() == 1 ? Optional.of(unmatched.get(0)) : Optional.empty();
  }

  private static Optional<String> classOf(String function, Sandbox sandbox) {
    String quoted =
        Stream.of(function.split("\\.", -1)).map(SqlNames::quote).collect(Collectors.joining("."));
    return UnknownName.list("DESCRIBE FUNCTION EXTENDED " + quoted, sandbox).stream()
        .map(CLASS::matcher)
        .filter(Matcher::matches)
        .map(line -> line.group(1))
        .findFirst();
  }

  private static Optional<String> told(Pattern pattern, List<Throwable> causes) {
    return causes.stream()
        .flatMap(cause -> Stream.concat(Stream.of(cause), Stream.of(cause.getSuppressed())))
        .map(cause -> pattern.matcher(String.valueOf(cause.getMessage())))
        .filter(Matcher::find)
        .map(found -> found.group(1))
        .findFirst();
  }
}
