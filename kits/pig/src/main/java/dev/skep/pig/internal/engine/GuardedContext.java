package dev.skep.pig.internal.engine;

import dev.skep.pig.internal.script.LatinStatement;
import dev.skep.pig.internal.script.Overrides;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.pig.ExecType;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.tools.parameters.ParameterSubstitutionException;
import org.apache.pig.tools.parameters.ParameterSubstitutionPreprocessor;
import org.apache.pig.tools.parameters.ParseException;
import org.apache.pig.tools.parameters.PreprocessorContext;

/**
 * A context on {@link LocalEngine} whose preprocessor runs a command in backticks only if the test
 * allows it. Scripts, their parameters and the files that they import all pass through here.
 */
final class GuardedContext extends PigContext {
  private static final long serialVersionUID = 1L;

  // Pig serializes its context for each job, and a task substitutes no parameters.
  private final transient Overrides overrides;
  private final transient PreprocessorContext parameters = new GuardedParameters();

  GuardedContext(Properties properties, Overrides overrides) {
    super(LocalEngine.TYPE, properties);
    this.overrides = overrides;
    // Parts of Pig recognize local mode by this very object.
    setExecType(ExecType.LOCAL);
    parameters.setPigContext(this);
  }

  @Override
  public PreprocessorContext getPreprocessorContext() {
    return parameters;
  }

  @Override
  public Map<String, String> getParamVal() {
    return parameters.getParamVal();
  }

  @Override
  public String doParamSubstitution(BufferedReader text) throws IOException {
    StringWriter substituted = new StringWriter();
    try {
      new ParameterSubstitutionPreprocessor(parameters).genSubstitutedFile(text, substituted);
    } catch (ParseException e) {
      throw new IOException(e);
    }
    checkMacros(substituted.toString(), overrides);
    return substituted.toString();
  }

  /** Pig expands each macro with a new preprocessor, which cannot be guarded from within. */
  static void checkMacros(String latin, Overrides overrides) throws IOException {
    Optional<String> command = LatinStatement.commandInMacro(latin);
    if (command.isPresent()) {
      overrides.requireShell("The command " + command.get(), "Pass its result as a parameter");
    }
  }

  private final class GuardedParameters extends PreprocessorContext {
    GuardedParameters() {
      super(50);
    }

    @Override
    public void processShellCmd(String name, String command, Boolean overwrite)
        throws ParameterSubstitutionException, FrontendException {
      if (overwrite || !paramval_containsKey(name)) {
        overrides.requireShell(
            "The command " + command,
            "Set %s with %%default and pass \"%s=...\" to the PigTest".formatted(name, name));
      }
      super.processShellCmd(name, command, overwrite);
    }
  }
}
