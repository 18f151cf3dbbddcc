package dev.skep.samples.pig;

import java.io.IOException;
import java.util.Locale;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** Upper-cases a field. */
public class Upper extends EvalFunc<String> {
  @Override
  public String exec(Tuple input) throws IOException {
    String text = (String) input.get(0);
    return text == null ? null : text.toUpperCase(Locale.ROOT);
  }
}
