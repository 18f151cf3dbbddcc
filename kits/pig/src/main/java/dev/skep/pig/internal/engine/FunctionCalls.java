package dev.skep.pig.internal.engine;

import com.google.common.collect.SetMultimap;
import java.util.List;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.DependencyOrderWalker;
import org.apache.pig.newplan.logical.expression.LogicalExpressionPlan;
import org.apache.pig.newplan.logical.expression.LogicalExpressionVisitor;
import org.apache.pig.newplan.logical.expression.UserFuncExpression;
import org.apache.pig.newplan.logical.optimizer.AllExpressionVisitor;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.parser.PigParserNode.InvocationPoint;
import org.apache.pig.parser.SourceLocation;

/** Finds the lines on which a plan calls each function. A task that fails knows only the class. */
final class FunctionCalls extends AllExpressionVisitor {
  private final SetMultimap<String, Integer> lines;

  FunctionCalls(LogicalPlan plan, SetMultimap<String, Integer> lines) throws FrontendException {
    super(plan, new DependencyOrderWalker(plan));
    this.lines = lines;
  }

  /** Pig's number for a line of the script: inside a macro, that of the macro's call. */
  static int line(SourceLocation place) {
    List<InvocationPoint> calls = place.node() == null ? null : place.node().getInvocationStack();
    return calls == null || calls.isEmpty() ? place.line() : calls.get(0).getLine();
  }

  @Override
  protected LogicalExpressionVisitor getVisitor(LogicalExpressionPlan expression)
      throws FrontendException {
    return new LogicalExpressionVisitor(expression, new DependencyOrderWalker(expression)) {
      @Override
      public void visit(UserFuncExpression call) {
        int line = line(call.getLocation());
        lines.put(
            call.getFuncSpec().getClassName(), line > 0 ? line : line(currentOp.getLocation()));
      }
    };
  }
}
