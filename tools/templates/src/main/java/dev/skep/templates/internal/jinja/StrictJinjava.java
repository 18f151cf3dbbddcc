package dev.skep.templates.internal.jinja;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.LegacyOverrides;
import com.hubspot.jinjava.el.JinjavaProcessors;
import com.hubspot.jinjava.el.TruthyTypeConverter;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.InterpreterFactory;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.lib.fn.ELFunctionDefinition;
import com.hubspot.jinjava.lib.tag.IfTag;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.output.RenderedOutputNode;
import dev.skep.script.Script;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import jinjava.de.odysseus.el.ExpressionFactoryImpl;
import jinjava.de.odysseus.el.tree.TreeStore;
import jinjava.de.odysseus.el.tree.impl.Builder;
import jinjava.de.odysseus.el.tree.impl.Cache;
import jinjava.de.odysseus.el.tree.impl.Parser;
import jinjava.javax.el.CompositeELResolver;
import jinjava.javax.el.ExpressionFactory;

/** Jinjava, set up for one rendering. It keeps the tags and scopes, and Skep the expressions. */
final class StrictJinjava extends Jinjava {
  private static final int MAX_MACRO_DEPTH = 100;
  private static final int CACHED_EXPRESSIONS = 1_000;

  /** Jinjava's own additions, which Jinja would refuse. */
  private static final Set<String> FOREIGN_TAGS =
      Set.of("autoescape", "break", "continue", "cycle", "ifchanged", "unless");

  private final ExpressionFactory expressions =
      new ExpressionFactoryImpl(
          new TreeStore(new Parsers(), new Cache(CACHED_EXPRESSIONS)), new TruthyTypeConverter());

  private final Rendering rendering;

  StrictJinjava(Rendering rendering) {
    super(config(rendering));
    this.rendering = rendering;
    registerTag(new LoopTag());
    registerTag(new Condition());
  }

  private static JinjavaConfig config(Rendering rendering) {
    return JinjavaConfig.newBuilder()
        .withLegacyOverrides(
            LegacyOverrides.Builder.from(LegacyOverrides.ALL)
                .withWhitespaceRequiredWithinTokens(false)
                .build())
        // With no resolver, Jinjava itself can read no property and call no method.
        .withElResolver(new CompositeELResolver())
        .withNestedInterpretationEnabled(false)
        .withEnableRecursiveMacroCalls(true)
        .withMaxMacroRecursionDepth(MAX_MACRO_DEPTH)
        .withMaxOutputSize(Script.MAX_SIZE)
        .withProcessors(
            JinjavaProcessors.newBuilder()
                .withNodePreProcessor((node, unused) -> rendering.enter(node))
                .withNodePostProcessor((node, unused) -> rendering.leave(node))
                .build())
        .withInterperterFactory(
            new InterpreterFactory() {
              @Override
              public JinjavaInterpreter newInstance(JinjavaInterpreter parent) {
                return new Renderer((Renderer) parent);
              }

              @Override
              public JinjavaInterpreter newInstance(
                  Jinjava jinjava, Context context, JinjavaConfig config) {
                return new Renderer(jinjava, context, config, rendering);
              }
            })
        .build();
  }

  String output(String template, Map<String, Object> names) {
    // Skep's own functions are bound under the name range, and the rest are HubSpot's.
    Set<String> foreignFunctions =
        getGlobalContext().getAllFunctions().stream()
            .map(ELFunctionDefinition::getName)
            .filter(name -> !name.matches(":(range|super)"))
            .collect(Collectors.toSet());
    Context context =
        new Context(
            getGlobalContext(),
            names,
            Map.of(Context.Library.TAG, FOREIGN_TAGS, Context.Library.FUNCTION, foreignFunctions));
    context.setExpressionStrategy(
        (token, interpreter) ->
            new RenderedOutputNode(
                Renderer.current()
                    .rendering()
                    .print(
                        () ->
                            interpreter.resolveELExpression(
                                token.getExpr(), token.getLineNumber()))));
    return new Renderer(this, context, getGlobalConfig(), rendering).render(template);
  }

  @Override
  public ExpressionFactory getExpressionFactory() {
    return expressions;
  }

  private static final class Parsers extends Builder {
    private static final long serialVersionUID = 1L;

    Parsers() {
      super(Feature.METHOD_INVOCATIONS, Feature.VARARGS);
    }

    @Override
    protected Parser createParser(String expression) {
      return new ExpressionParser(this, expression);
    }
  }

  /** Jinjava's {@code if}, with Python's idea of what is true. */
  private static final class Condition extends IfTag {
    private static final long serialVersionUID = 1L;

    @Override
    public boolean isPositiveIfElseNode(TagNode branch, JinjavaInterpreter interpreter) {
      return Renderer.current()
          .rendering()
          .holds(
              branch,
              () -> interpreter.resolveELExpression(branch.getHelpers(), branch.getLineNumber()));
    }
  }
}
