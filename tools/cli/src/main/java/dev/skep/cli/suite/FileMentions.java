package dev.skep.cli.suite;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The files that the text of a Hive script, a template or a shell script may read. No script is run
 * or parsed for this, so every word counts that could be a file's name, even in a comment.
 *
 * @param names paths as they are written, with {@code *} for each part that a variable supplies
 * @param read those of the names that are surely read, such as the operand of {@code source}
 */
record FileMentions(Set<String> names, Set<String> read) {

  private static final Pattern WORD = Pattern.compile("[^\\s'\"`=;:,<>|&(){}\\[\\]\\\\]++");

  private static final Pattern SUPPLIED =
      Pattern.compile("\\$\\{[^{}\n]*+}|\\$\\([^()\n]*+\\)|\\$[\\w@]++|\\{\\{[^{}\n]*+}}");

  /** What a file's name follows in Hive's clients, in SQL and in Jinja. */
  private static final String IN_SQL =
      "(?:^|[;\"'])\\h*+(?:source|!run)\\s|\\blocal\\s++inpath\\s|\\s-(?:put|copyFromLocal)(?:\\h++-\\w)*\\h"
          + "|\\{%[-+]?\\s*+(?:include|import|from|extends)\\s";

  private static final String IN_SHELL =
      "|(?<!\\[|!|rm|test|tail|mv|cp)\\h++(?:-f|-i|--file)[\\h=]|\\h<\\h*+(?=\"?\\*)"
          + "|(?:^|[;&|(`]|\\b(?:then|do|else)\\h)\\h*+(?:source|\\.|cat|bash|sh|exec)(?:\\h++-\\w+)*\\h(?!\\h*[<>])";

  private static final String OPERAND =
      "\\s*+(?:(['\"])([^'\"\n]*+)\\1(?=[\\s;)%-]|$)|([^\\s;)|&]++))";

  private static final Pattern READ_BY_SQL = Pattern.compile("(?im)(?:" + IN_SQL + ")" + OPERAND);

  private static final Pattern READ_BY_SHELL =
      Pattern.compile("(?im)(?:" + IN_SQL + IN_SHELL + ")" + OPERAND);

  static FileMentions in(String script, boolean isShell) {
    String text = script;
    StringBuilder inner = new StringBuilder();
    for (String before = ""; !text.equals(before); ) {
      before = text;
      text =
          SUPPLIED
              .matcher(text)
              .replaceAll(
                  found -> {
                    // What supplies a part may name a file itself, as $(cat a.hql) does.
                    inner
                        .append('\n')
                        .append(found.group().replaceAll("^[${(]+|[})]+$", "").replace(":-", " "));
                    return "*";
                  });
    }
    text += inner.toString().replaceAll("\\$\\w+", "*");
    Set<String> names = new HashSet<>();
    WORD.matcher(text).results().forEach(word -> names.add(word.group()));
    Set<String> read = new HashSet<>();
    (isShell ? READ_BY_SHELL : READ_BY_SQL)
        .matcher(text)
        .results()
        .map(found -> found.group(2) == null ? found.group(3) : found.group(2))
        .forEach(name -> read.add(name.replaceAll("['\"]", "")));
    names.addAll(read);
    return new FileMentions(names, read);
  }
}
