package dev.skep.templates.internal.jinja;

/** A parsed expression. */
interface Expression {
  Object evaluate(Scope scope);
}
