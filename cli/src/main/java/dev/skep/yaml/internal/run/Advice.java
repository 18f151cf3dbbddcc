package dev.skep.yaml.internal.run;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Rewords the advice in the library's messages, which names Java methods, for those without. */
public final class Advice {

  private record Rewording(Pattern java, String plain) {
    Rewording(String java, String plain) {
      this(Pattern.compile(java), plain);
    }
  }

  private static final Pattern FORMAT =
      Pattern.compile("TextFormat\\.DEFAULT\\.with(\\w)(\\w+)\\(([^)]*)\\)");

  private static final List<Rewording> OTHERS =
      List.of(
          new Rewording(
              "withHeader\\(\\) or withoutHeader\\(\\) on a TextFormat",
              "{file: NAME, header: true} or 'header: false'"),
          new Rewording(
              "setHiveVarValue before start\\(\\)", "'variables' in a test, or --hivevar"),
          new Rewording(
              "setHiveConfValue before start\\(\\)", "'settings' in a test, or --hiveconf"),
          new Rewording("setCwd names", "'cwd' in a test names"),
          new Rewording(", or state its encoding, as in execute\\(.*\\)", ""),
          new Rewording("load its rows with insertInto", "put its rows under 'given'"));

  private Advice() {}

  public static String reword(String message) {
    String text =
        FORMAT
            .matcher(message)
            .replaceAll(
                call -> "{file: NAME, " + call.group(1).toLowerCase(Locale.ROOT) + "$2: $3}");
    for (Rewording rewording : OTHERS) {
      text = rewording.java.matcher(text).replaceAll(rewording.plain);
    }
    return text;
  }
}
