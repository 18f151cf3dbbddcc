package dev.skep.pig.internal.script;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.tools.parameters.ParseException;
import org.apache.pig.tools.parameters.TokenMgrError;

/** A script's parameters, each a {@code name=value}. A later one overrules an earlier one. */
public record Parameters(List<PigLine> lines) {
  public static final Parameters NONE = new Parameters(List.of());

  private static final Pattern UNDEFINED = Pattern.compile("Undefined parameter : (\\w+)");
  private static final Pattern COMMAND = Pattern.compile("`[^`]+`");
  private static final Pattern AT_LINE = Pattern.compile("at line (\\d+), column");

  public Parameters {
    lines = lines.stream().filter(line -> !line.text().matches("\\s*(#.*)?")).toList();
  }

  public static Parameters of(List<String> parameters) {
    return new Parameters(
        IntStream.range(0, parameters.size())
            .mapToObj(i -> new PigLine("parameters", i + 1, parameters.get(i)))
            .toList());
  }

  /** The parameters of the files, and then the others, as on Pig's command line. */
  public static Parameters of(List<String> parameters, List<String> files) throws IOException {
    List<PigLine> lines = new ArrayList<>();
    for (String file : files) {
      lines.addAll(PigSource.read(Path.of(file)).lines());
    }
    lines.addAll(of(parameters).lines());
    return new Parameters(lines);
  }

  /** Has Pig's preprocessor put these parameters, and those that it declares, into the script. */
  public PigSource substitute(PigSource script, PigContext pig) throws IOException {
    for (PigLine line : lines) {
      try {
        pig.getPreprocessorContext().loadParamVal(List.of(line.text()), null);
      } catch (ParseException | TokenMgrError e) {
        throw new PigScriptException(
            line.explain("A parameter is written name=value, and an empty one name=''"), e);
      } catch (FrontendException | RuntimeException e) {
        throw new PigScriptException(line.explain(String.valueOf(e.getMessage())), e);
      }
    }
    try {
      BufferedReader text = new BufferedReader(new StringReader(script.text()));
      return new PigSource(script.name(), pig.doParamSubstitution(text));
    } catch (IOException | RuntimeException | TokenMgrError e) {
      throw new PigScriptException(explain(String.valueOf(e.getMessage()), script), e);
    }
  }

  private static String explain(String reason, PigSource script) {
    Matcher undefined = UNDEFINED.matcher(reason);
    if (undefined.find()) {
      String name = undefined.group(1);
      Pattern use = Pattern.compile("^(?:(?!--).)*?(\\$\\{?" + name + "\\b)");
      for (PigLine line : script.lines()) {
        Matcher found = use.matcher(line.text());
        if (found.find()) {
          return line.explain(
              "The parameter $%s has no value. Pass \"%s=...\" to the PigTest."
                  .formatted(name, name),
              found.start(1));
        }
      }
    }
    Matcher command = COMMAND.matcher(reason);
    if (command.find()) {
      for (PigLine line : script.lines()) {
        if (line.text().contains(command.group()) && !line.text().strip().startsWith("--")) {
          return line.explain(reason, line.text().indexOf(command.group()));
        }
      }
    }
    Matcher at = AT_LINE.matcher(reason);
    return at.find()
        ? script.line(Integer.parseInt(at.group(1))).explain(reason.lines().findFirst().orElse(""))
        : script.name() + ": " + reason;
  }
}
