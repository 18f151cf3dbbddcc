package dev.skep.templates.internal.jinja;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The values of the names in one {@link Template.Body}, while it is rendered. */
final class Scope {
  /**
   * What a template shares with its blocks, and with the templates that it extends.
   *
   * @param names those that it was given, and those that it has set outside all bodies
   * @param exported what an import of the template offers
   * @param blocks the versions of each block, beginning with the one that wins
   */
  record Shared(
      Rendering rendering,
      Map<String, Object> names,
      Map<String, Object> exported,
      Map<String, List<Template.Body>> blocks) {

    void addBlocks(Template template) {
      template
          .blocks()
          .forEach(
              (name, body) -> blocks.computeIfAbsent(name, any -> new ArrayList<>()).add(body));
    }
  }

  private final Shared shared;
  private final Template.Body body;
  private final @Nullable Scope outer;
  private final boolean topLevel;
  private final Map<String, Object> values = new HashMap<>();
  private boolean ended;

  /** The template that this one extends, once its {@code extends} tag has been passed. */
  @Nullable Template parent;

  Scope(Shared shared, Template.Body body, @Nullable Scope outer, boolean topLevel) {
    this.shared = shared;
    this.body = body;
    this.outer = outer;
    this.topLevel = topLevel;
    body.names()
        .forEach(
            (name, fromOutside) -> {
              Object given = shared.names().get(name);
              if (fromOutside && given != null && (outer == null || !outer.uses(name))) {
                values.put(name, given);
              }
            });
  }

  private boolean uses(String name) {
    return body.names().containsKey(name)
        || values.containsKey(name)
        || (outer != null && outer.uses(name));
  }

  Shared shared() {
    return shared;
  }

  Rendering rendering() {
    return shared.rendering();
  }

  Scope enter(Template.Body inner) {
    if (ended) {
      throw new IllegalArgumentException("This calls a macro outside the tag that defines it");
    }
    return new Scope(shared, inner, this, false);
  }

  void render(Output output) {
    body.node().render(this, output);
    ended = outer != null;
  }

  /** After {@code extends}, a template prints nothing outside its blocks. */
  boolean isSilent() {
    return outer == null ? parent != null : outer.isSilent();
  }

  Object get(String name) {
    Object value = values.get(name);
    if (value == null) {
      return outer == null ? rendering().undefined(name) : outer.get(name);
    }
    return value instanceof Supplier<?> late ? late.get() : value;
  }

  void set(String name, Object value) {
    values.put(name, value);
    if (topLevel) {
      shared.names().put(name, value);
      if (!name.startsWith("_")) {
        shared.exported().put(name, value);
      }
    }
  }

  /** A template does not pass on what it has imported. */
  void setImported(String name, Object value) {
    set(name, value);
    if (topLevel) {
      shared.exported().remove(name);
    }
  }

  /** Returns a copy of all the names, for an included file. */
  Map<String, Object> visible() {
    Map<String, Object> all = outer == null ? new HashMap<>(shared.names()) : outer.visible();
    all.putAll(values);
    return all;
  }
}
