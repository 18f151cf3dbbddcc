package dev.skep.templates.internal.jinja;

import com.hubspot.jinjava.el.ext.AbstractCallableMethod;
import com.hubspot.jinjava.el.ext.ExtendedParser;
import com.hubspot.jinjava.el.ext.NamedParameter;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Members;
import dev.skep.templates.internal.python.Python;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jinjava.de.odysseus.el.tree.Bindings;
import jinjava.de.odysseus.el.tree.impl.ast.AstBracket;
import jinjava.de.odysseus.el.tree.impl.ast.AstDot;
import jinjava.de.odysseus.el.tree.impl.ast.AstIdentifier;
import jinjava.de.odysseus.el.tree.impl.ast.AstMethod;
import jinjava.de.odysseus.el.tree.impl.ast.AstNode;
import jinjava.de.odysseus.el.tree.impl.ast.AstParameters;
import jinjava.de.odysseus.el.tree.impl.ast.AstProperty;
import jinjava.javax.el.ELContext;
import org.jspecify.annotations.Nullable;

/**
 * The parts of an expression that look something up. Jinjava's own take a missing value for null,
 * and call any public method of a Java object.
 */
final class ExpressionNodes {
  private ExpressionNodes() {}

  /** A node whose value may be missing, which only {@code default} and {@code defined} may see. */
  interface Lookup {
    @Nullable Object find(Bindings bindings, ELContext context);

    String written();
  }

  static final class Name extends AstIdentifier implements Lookup {
    Name(String name, int index) {
      super(name, index);
    }

    @Override
    public @Nullable Object find(Bindings bindings, ELContext context) {
      return getName().matches("[Nn]one")
          ? Python.NONE
          : JinjavaInterpreter.getCurrent().getContext().get(getName());
    }

    @Override
    public Object eval(Bindings bindings, ELContext context) {
      Object value = find(bindings, context);
      if (value == null) {
        throw new UndefinedException(getName(), true);
      }
      return value;
    }

    @Override
    public String written() {
      return getName();
    }
  }

  static final class Attribute extends AstDot implements Lookup {
    Attribute(AstNode owner, String name) {
      super(owner, name, false);
    }

    @Override
    public @Nullable Object find(Bindings bindings, ELContext context) {
      return Members.attribute(evaluate(prefix, bindings, context), property);
    }

    @Override
    public Object eval(Bindings bindings, ELContext context) {
      Object owner = evaluate(prefix, bindings, context);
      return member(Members.attribute(owner, property), owner, this);
    }

    @Override
    public String written() {
      return (prefix instanceof Lookup owner ? owner.written() : "") + "." + property;
    }
  }

  static final class Item extends AstBracket implements Lookup {
    Item(AstNode owner, AstNode key) {
      super(owner, key, false, true);
    }

    @Override
    public @Nullable Object find(Bindings bindings, ELContext context) {
      return Members.item(
          evaluate(prefix, bindings, context), evaluate(property, bindings, context));
    }

    @Override
    public Object eval(Bindings bindings, ELContext context) {
      Object owner = evaluate(prefix, bindings, context);
      Object key = evaluate(property, bindings, context);
      Object found = Members.item(owner, key);
      if (found == null) {
        boolean inMap = owner instanceof Map;
        String name = inMap ? "." + Python.str(key) : "[" + Python.str(key) + "]";
        throw new UndefinedException(written() + name, inMap);
      }
      return found;
    }

    @Override
    public String written() {
      return prefix instanceof Lookup owner ? owner.written() : "";
    }
  }

  /** A method's call. Jinjava's parser also writes a filter or a test as one. */
  static final class Call extends AstMethod {
    private final AstProperty callee;
    private final AstParameters parameters;

    Call(AstProperty callee, AstParameters parameters) {
      super(callee, parameters);
      this.callee = callee;
      this.parameters = parameters;
    }

    @Override
    public Object eval(Bindings bindings, ELContext context) {
      if (callee instanceof Attribute method
          && callee.getChild(0) instanceof Name name
          && name.getName().contains(":")) {
        return filterOrTest(
            name.getName(), method.written().endsWith("Negated"), bindings, context);
      }
      Object function = evaluate(callee, bindings, context);
      if (function instanceof AbstractCallableMethod macro) {
        return macro.evaluate(parameters.eval(bindings, context));
      }
      if (!(function instanceof Callable callable)) {
        throw Python.wrongType("a function", function);
      }
      return callable.call(arguments(parameters, 0, bindings, context));
    }

    /** The parameters are the value, Jinjava's interpreter, and then the template's arguments. */
    private Object filterOrTest(
        String prefixed, boolean negated, Bindings bindings, ELContext context) {
      String name = prefixed.substring(prefixed.indexOf(':') + 1);
      boolean isFilter = prefixed.startsWith(ExtendedParser.FILTER_PREFIX);
      AstNode operand = parameters.getChild(0);
      Object value =
          name.matches("d|default|(un)?defined") && operand instanceof Lookup lookup
              ? lookup.find(bindings, context)
              : evaluate(operand, bindings, context);
      Arguments arguments = arguments(parameters, 2, bindings, context);
      if (!isFilter) {
        return Predicates.test(name, value, arguments) != negated;
      }
      return Renderer.current().rendering().filters().apply(name, value, arguments);
    }
  }

  /**
   * Evaluates a node. Only an {@code if} with no {@code else} gives null, which prints as nothing.
   */
  static Object evaluate(AstNode node, Bindings bindings, ELContext context) {
    Object value = node.eval(bindings, context);
    return value == null ? "" : value;
  }

  static Arguments arguments(
      AstParameters parameters, int from, Bindings bindings, ELContext context) {
    List<Object> positional = new ArrayList<>();
    Map<String, Object> keywords = new LinkedHashMap<>();
    for (int i = from; i < parameters.getCardinality(); i++) {
      Object value = evaluate(parameters.getChild(i), bindings, context);
      if (value instanceof NamedParameter named) {
        keywords.put(named.getName(), named.getValue());
      } else {
        positional.add(value);
      }
    }
    return new Arguments(positional, keywords);
  }

  private static Object member(@Nullable Object found, Object owner, Lookup lookup) {
    if (found == null) {
      throw new UndefinedException(
          lookup.written(), owner instanceof Map && !lookup.written().startsWith("macros."));
    }
    return found;
  }
}
