package dev.skep.templates.internal.jinja;

import dev.skep.templates.internal.jinja.Tokens.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Notes the names that one {@link Template.Body} uses, while it is parsed. Jinja decides what a
 * name refers to before it renders: a body that sets a name before it reads it hides the test's
 * variable of that name from its start.
 */
final class NameUses {
  final Map<String, Boolean> names = new HashMap<>();
  final Set<String> mentioned = new HashSet<>();

  /** Filters and tests that do not exist. Jinja accepts them only in a condition's branches. */
  final List<Token> unknown = new ArrayList<>();

  int openConditions;

  void read(String name) {
    names.putIfAbsent(name, true);
    mentioned.add(name);
  }

  void write(String name) {
    names.putIfAbsent(name, openConditions > 0);
  }
}
