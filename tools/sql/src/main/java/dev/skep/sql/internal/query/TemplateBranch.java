package dev.skep.sql.internal.query;

import static java.util.Objects.requireNonNullElse;

import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.sql.internal.text.TextRange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A part of a template that gives SQL only for some values: an arm of an {@code if}, the body of a
 * loop, or a macro.
 *
 * @param tag the tag that opens it
 * @param whole that tag, and the text up to the one that ends it
 */
public record TemplateBranch(TextRange tag, TextRange whole, State state) {

  /** What one rendering did with a branch. */
  public enum State {
    RENDERED,
    SKIPPED,
    /** Its text goes into a variable or comes from macros, so the output does not tell. */
    UNKNOWN
  }

  private static final String COMMENT_OR_RAW =
      "\\{#.*?#}|\\{%[-+]?\\s*raw\\b.*?\\{%[-+]?\\s*endraw\\b.*?%}";
  private static final Pattern MARKUP =
      Pattern.compile("(?s)" + COMMENT_OR_RAW + "|\\{\\{.*?}}|\\{%[-+]?\\s*(\\w+)(.*?)%}");

  /** The branches of each file that has given text to a rendered script. */
  static Map<Script, List<TemplateBranch>> in(Script rendered) {
    // A script is compared by its whole text, which would be slow for each character.
    IdentityHashMap<Script, BitSet> copied = new IdentityHashMap<>();
    for (int i = 0; i < rendered.text().length(); i++) {
      Place place = rendered.placeOf(i);
      copied.computeIfAbsent(place.script(), any -> new BitSet()).set(place.offset());
    }
    Map<Script, List<TemplateBranch>> branches = new HashMap<>();
    copied.forEach((file, offsets) -> branches.put(file, in(file.text(), offsets)));
    return branches;
  }

  /** Takes the offsets in the template from which the output has text. */
  public static List<TemplateBranch> in(String template, BitSet copied) {
    List<TemplateBranch> branches = new ArrayList<>();
    Deque<TextRange> open = new ArrayDeque<>();
    int openCaptures = 0;
    for (MatchResult tag : MARKUP.matcher(template).results().toList()) {
      String name = requireNonNullElse(tag.group(1), "");
      if (name.matches("elif|else|endif|endfor|endmacro") && !open.isEmpty()) {
        TextRange opening = open.pop();
        TextRange body = new TextRange(opening.end(), tag.start());
        boolean isCopied = !copied.get(body.start(), body.end()).isEmpty();
        stateOf(body.of(template), isCopied, openCaptures > 0)
            .ifPresent(
                state -> branches.add(new TemplateBranch(opening, opening.with(body), state)));
      }
      if (name.matches("if|elif|else|for|macro")) {
        open.push(new TextRange(tag.start(), tag.end()));
      } else if (name.equals("set") && !tag.group(2).contains("=")) {
        openCaptures++;
      } else if (name.equals("endset")) {
        openCaptures--;
      }
    }
    return branches;
  }

  /** A template with blanks in place of its tags, and a name in place of each expression. */
  public static String withoutMarkup(String template) {
    return MARKUP
        .matcher(template)
        .replaceAll(tag -> (tag.group().startsWith("{{") ? "x" : " ").repeat(tag.group().length()));
  }

  /** Nothing for a body that has no output, as one that only sets variables. */
  private static Optional<State> stateOf(String body, boolean isCopied, boolean isCaptured) {
    boolean hasOwnText = !MARKUP.matcher(body).replaceAll("").isBlank();
    if (!hasOwnText && !body.contains("{{")) {
      return Optional.empty();
    }
    return Optional.of(
        isCopied ? State.RENDERED : hasOwnText && !isCaptured ? State.SKIPPED : State.UNKNOWN);
  }
}
