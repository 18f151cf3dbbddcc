package dev.skep.templates.internal.jinja;

/** A parsed expression. */
interface Expression {
  Object evaluate(Scope scope);

  /** Evaluates this as a condition. */
  default boolean holds(Scope scope) {
    return scope.rendering().holds(evaluate(scope));
  }
}
