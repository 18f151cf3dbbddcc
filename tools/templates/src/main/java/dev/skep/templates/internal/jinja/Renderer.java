package dev.skep.templates.internal.jinja;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.interpret.TemplateError;
import com.hubspot.jinjava.tree.Node;
import org.jspecify.annotations.Nullable;

/** Jinjava's interpreter, reporting to a {@link Rendering}. Each imported file gets another. */
final class Renderer extends JinjavaInterpreter {
  private final Rendering rendering;

  Renderer(Jinjava jinjava, Context context, JinjavaConfig config, Rendering rendering) {
    super(jinjava, context, config);
    this.rendering = rendering;
  }

  Renderer(Renderer parent) {
    super(parent);
    this.rendering = parent.rendering;
  }

  static Renderer current() {
    return (Renderer) getCurrent();
  }

  Rendering rendering() {
    return rendering;
  }

  @Override
  public String getResource(String name) {
    return rendering.include(name);
  }

  @Override
  public Node parse(String template) {
    return rendering.parse(template, getConfig(), () -> super.parse(template));
  }

  @Override
  public Object resolveELExpression(String expression, int line) {
    return rendering.evaluate(() -> super.resolveELExpression(expression, line));
  }

  /** Jinjava would note even a fatal error and go on. */
  @Override
  public void addError(@Nullable TemplateError error) {
    if (error != null) {
      throw rendering.failure(error);
    }
  }
}
