package dev.skep.templates.internal.jinja;

import static dev.skep.templates.internal.jinja.ExpressionNodes.evaluate;

import com.hubspot.jinjava.el.ext.AbsOperator;
import com.hubspot.jinjava.el.ext.AstRangeBracket;
import com.hubspot.jinjava.el.ext.AstTuple;
import com.hubspot.jinjava.el.ext.CollectionMembershipOperator;
import com.hubspot.jinjava.el.ext.CollectionNonMembershipOperator;
import com.hubspot.jinjava.el.ext.ExtendedParser;
import com.hubspot.jinjava.el.ext.ExtendedScanner;
import com.hubspot.jinjava.el.ext.PowerOfOperator;
import com.hubspot.jinjava.el.ext.StringConcatOperator;
import com.hubspot.jinjava.el.ext.TruncDivOperator;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Members;
import dev.skep.templates.internal.python.Operators;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.Tuple;
import java.util.ArrayList;
import java.util.List;
import jinjava.de.odysseus.el.tree.Bindings;
import jinjava.de.odysseus.el.tree.impl.Builder;
import jinjava.de.odysseus.el.tree.impl.Scanner;
import jinjava.de.odysseus.el.tree.impl.Scanner.ScanException;
import jinjava.de.odysseus.el.tree.impl.Scanner.Symbol;
import jinjava.de.odysseus.el.tree.impl.ast.AstBinary;
import jinjava.de.odysseus.el.tree.impl.ast.AstBracket;
import jinjava.de.odysseus.el.tree.impl.ast.AstChoice;
import jinjava.de.odysseus.el.tree.impl.ast.AstDot;
import jinjava.de.odysseus.el.tree.impl.ast.AstFunction;
import jinjava.de.odysseus.el.tree.impl.ast.AstIdentifier;
import jinjava.de.odysseus.el.tree.impl.ast.AstMethod;
import jinjava.de.odysseus.el.tree.impl.ast.AstNode;
import jinjava.de.odysseus.el.tree.impl.ast.AstParameters;
import jinjava.de.odysseus.el.tree.impl.ast.AstProperty;
import jinjava.de.odysseus.el.tree.impl.ast.AstUnary;
import jinjava.javax.el.ELContext;
import org.jspecify.annotations.Nullable;

/**
 * Jinjava's parser of expressions, with Python's meaning for each node. Jinjava has that of Java's
 * expression language, in which {@code "false"} is false and {@code not a == b} negates only a.
 */
final class ExpressionParser extends ExtendedParser {

  ExpressionParser(Builder builder, String expression) {
    super(builder, expression);
    define(StringConcatOperator.TOKEN, ExtensionPoint.ADD, "~");
    define(TruncDivOperator.TOKEN, ExtensionPoint.MUL, "//");
    define(CollectionMembershipOperator.TOKEN, ExtensionPoint.CMP, "in");
    define(CollectionNonMembershipOperator.TOKEN, ExtensionPoint.CMP, "not in");
    // Jinjava gives ** the precedence of *, so it is left to fail as an unknown token.
    define(PowerOfOperator.TOKEN, ExtensionPoint.LITERAL, "**");
  }

  private void define(Scanner.ExtensionToken token, ExtensionPoint level, String operator) {
    putExtensionHandler(
        token,
        new ExtensionHandler(level) {
          @Override
          public AstNode createAstNode(AstNode... operands) {
            return binary(operands[0], operands[1], operator);
          }
        });
  }

  @Override
  protected Scanner createScanner(String expression) {
    return new ExtendedScanner(expression) {
      @Override
      protected Token nextEval() throws ScanException {
        Token token = super.nextEval();
        // Jinjava takes the plus of "n+1" for a sign, and has words such as "div" for operators.
        if (token.equals(AbsOperator.TOKEN)) {
          return fixed(Symbol.PLUS);
        }
        String word = token.getImage();
        return token.getSymbol() != Symbol.STRING
                && word.matches("empty|div|mod|null|[gl][et]|eq|ne")
            ? token(Symbol.IDENTIFIER, word, word.length())
            : token;
      }
    };
  }

  /** In Python, {@code not} binds less tightly than a comparison or a test. */
  @Override
  protected @Nullable AstNode eq(boolean required) throws ScanException, ParseException {
    if (getToken().getSymbol() != Symbol.NOT) {
      return super.eq(required);
    }
    consumeToken();
    return new AstUnary(
        eq(true), (bindings, context, operand) -> !Python.isTrue(operand.eval(bindings, context)));
  }

  /** Python allows a comma after the last item. */
  @Override
  protected AstParameters params(Symbol left, Symbol right) throws ScanException, ParseException {
    consumeToken(left);
    List<AstNode> items = new ArrayList<>();
    while (getToken().getSymbol() != right) {
      items.add(expr(true));
      if (getToken().getSymbol() != right) {
        consumeToken(Symbol.COMMA);
      }
    }
    consumeToken();
    return createAstParameters(items);
  }

  @Override
  protected AstBinary createAstBinary(AstNode left, AstNode right, AstBinary.Operator operator) {
    String symbol = operator.toString();
    if (!symbol.equals("&&") && !symbol.equals("||")) {
      return binary(left, right, symbol);
    }
    return new AstBinary(
        left,
        right,
        (bindings, context, first, second) -> {
          Object value = evaluate(first, bindings, context);
          return Python.isTrue(value) == symbol.equals("||")
              ? value
              : evaluate(second, bindings, context);
        });
  }

  private static AstBinary binary(AstNode left, AstNode right, String operator) {
    return new AstBinary(
        left,
        right,
        (bindings, context, first, second) ->
            Operators.apply(
                operator, evaluate(first, bindings, context), evaluate(second, bindings, context)));
  }

  @Override
  protected AstUnary createAstUnary(AstNode operand, AstUnary.Operator operator) {
    return operator.equals(AstUnary.NEG)
        ? new AstUnary(
            operand,
            (bindings, context, node) -> Operators.negate(evaluate(node, bindings, context)))
        : super.createAstUnary(operand, operator);
  }

  @Override
  protected AstChoice createAstChoice(AstNode condition, AstNode yes, AstNode no) {
    return new AstChoice(condition, yes, no) {
      @Override
      public Object eval(Bindings bindings, ELContext context) {
        return evaluate(
            Python.isTrue(condition.eval(bindings, context)) ? yes : no, bindings, context);
      }
    };
  }

  @Override
  protected AstTuple createAstTuple(AstParameters items) {
    return new AstTuple(items) {
      @Override
      public Object eval(Bindings bindings, ELContext context) {
        return new Tuple(ExpressionNodes.arguments(items, 0, bindings, context).positional());
      }
    };
  }

  @Override
  protected AstRangeBracket createAstRangeBracket(
      AstNode owner, @Nullable AstNode from, @Nullable AstNode to, boolean lvalue, boolean strict) {
    return new AstRangeBracket(owner, from, to, lvalue, strict, true) {
      @Override
      public Object eval(Bindings bindings, ELContext context) {
        return Members.slice(
            evaluate(owner, bindings, context),
            from == null ? null : evaluate(from, bindings, context),
            to == null ? null : evaluate(to, bindings, context));
      }
    };
  }

  /** A function that is not one of Jinja's own is a macro, which Jinjava calls. */
  @Override
  protected AstFunction createAstFunction(String name, int index, AstParameters parameters) {
    Callable builtIn = BuiltIns.FUNCTIONS.get(name);
    if (builtIn == null) {
      return super.createAstFunction(name, index, parameters);
    }
    // Jinjava refuses to bind a name that it has no function for.
    return new AstFunction("range", index, parameters, true) {
      @Override
      public Object eval(Bindings bindings, ELContext context) {
        return builtIn.call(ExpressionNodes.arguments(parameters, 0, bindings, context));
      }
    };
  }

  @Override
  protected AstIdentifier createAstIdentifier(String name, int index) {
    return new ExpressionNodes.Name(name, index);
  }

  @Override
  protected AstDot createAstDot(AstNode owner, String name, boolean lvalue) {
    return new ExpressionNodes.Attribute(owner, name);
  }

  @Override
  protected AstBracket createAstBracket(
      AstNode owner, AstNode key, boolean lvalue, boolean strict) {
    return new ExpressionNodes.Item(owner, key);
  }

  @Override
  protected AstMethod createAstMethod(AstProperty callee, AstParameters parameters) {
    return new ExpressionNodes.Call(callee, parameters);
  }
}
