package dev.skep.pig.internal.engine;

import static java.util.stream.Collectors.joining;

import dev.skep.pig.internal.patch.MacroFiles;
import dev.skep.pig.internal.script.LineNumbers;
import dev.skep.pig.internal.script.PigLine;
import dev.skep.pig.internal.script.PigScriptException;
import dev.skep.pig.internal.script.PigSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.antlr.runtime.RecognitionException;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.jspecify.annotations.Nullable;

/** Rewords the messages of Pig's parser and validators, which give a place only in their text. */
record ParserErrors(LineNumbers lineNumbers, PigContext pig) {
  private static final Pattern PLACE =
      Pattern.compile(
          "(?:<(?:file ([^<>]*?), )?|^(?=line \\d+:))line (\\d+)(?:(?:, column |:)(-?\\d+))?>? *");
  private static final Pattern EXPANSION =
      Pattern.compile("at expanding macro '(\\w+)' \\((.*):(\\d+)\\)");

  /** Explains the innermost exception that names a place, if there is one. */
  Optional<String> explain(List<Throwable> innermostFirst) throws IOException {
    List<String> messages =
        innermostFirst.stream()
            .filter(
                layer ->
                    layer instanceof RecognitionException || layer instanceof FrontendException)
            .filter(layer -> !(layer instanceof PigScriptException))
            .map(
                layer ->
                    layer instanceof FrontendException
                        ? String.valueOf(layer.getMessage())
                        : layer.toString())
            .toList();
    // Pig tells of a macro's callers once, in whichever message it happens to build first.
    List<MatchResult> expansions =
        messages.stream()
            .map(message -> EXPANSION.matcher(message).results().toList())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(List.of());
    for (String message : messages) {
      List<MatchResult> places = PLACE.matcher(message).results().toList();
      if (!places.isEmpty()) {
        return explain(message, places, expansions)
            .map(text -> text + because(innermostFirst.get(0), text));
      }
    }
    return Optional.empty();
  }

  /** The last place is that of the mistake. Any before it are calls of the macro that has it. */
  private Optional<String> explain(
      String message, List<MatchResult> places, List<MatchResult> expansions) throws IOException {
    List<PigLine> calls = new ArrayList<>();
    String macroFile = null;
    for (MatchResult expansion : expansions) {
      line(macroFile, expansion.group(3)).ifPresent(call -> calls.add(0, call));
      macroFile = fileOf(expansion.group(1));
    }
    for (MatchResult call : places.subList(0, places.size() - 1)) {
      line(call.group(1), call.group(2)).ifPresent(line -> calls.add(0, line));
    }
    MatchResult place = places.get(places.size() - 1);
    String file = isScript(place.group(1)) ? macroFile : place.group(1);
    String reason =
        message
            .substring(place.end())
            .replaceFirst("(?is)\\s*macro content:.*", "")
            .replaceFirst(
                "^(?:pig script failed to validate: )?(?:[\\w.]+Exception: )*(?:ERROR \\d+: )?", "")
            .strip();
    // Inside a macro, its arguments have moved the columns that Pig counts.
    boolean caret = calls.isEmpty() && isScript(file) && place.group(3) != null;
    return line(file, place.group(2))
        .map(
            line ->
                line.explain(
                        reason,
                        caret
                            ? lineNumbers.column(
                                Integer.parseInt(place.group(2)), Integer.parseInt(place.group(3)))
                            : -1)
                    + calls.stream()
                        .map(call -> "\n  in a macro called at " + call.place())
                        .collect(joining()));
  }

  private static String because(Throwable root, String told) {
    boolean known =
        root instanceof RecognitionException
            || root instanceof FrontendException
            || told.contains(String.valueOf(root.getMessage()));
    return known ? "" : "\n  because of " + root;
  }

  private Optional<PigLine> line(@Nullable String file, String number) throws IOException {
    return file == null || isScript(file)
        ? lineNumbers.line(Integer.parseInt(number))
        : Optional.of(imported(file).line(Integer.parseInt(number)));
  }

  private static boolean isScript(@Nullable String file) {
    return file == null || file.isEmpty();
  }

  /** The imported file that defines a macro. Pig forgets it for most of the macro's expressions. */
  private @Nullable String fileOf(String macro) throws IOException {
    Pattern definition = Pattern.compile("(?i:define)\\s+" + macro + "\\s*\\(");
    for (String file : pig.macros.keySet()) {
      if (definition.matcher(imported(file).text()).find()) {
        return file;
      }
    }
    return null;
  }

  private static PigSource imported(String name) throws IOException {
    Path file = MacroFiles.find(name).orElse(Path.of(name));
    return new PigSource(name, Files.isRegularFile(file) ? PigSource.read(file).text() : "");
  }
}
