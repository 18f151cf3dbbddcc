package dev.skep.internal.engine;

import com.klarna.hiverunner.HiveShell;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDAFEvaluator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;

/** Functions such as a user has on the test's class path. */
public final class Functions {
  private Functions() {}

  static void create(HiveShell shell, String name, Class<?> function) {
    shell.execute("CREATE TEMPORARY FUNCTION %s AS '%s'".formatted(name, function.getName()));
  }

  /** A function from one whole number to another. */
  public abstract static class OfInt extends GenericUDF {
    abstract int apply(int n);

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return PrimitiveObjectInspectorFactory.javaIntObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      return apply(Integer.parseInt(arguments[0].get().toString()));
    }

    @Override
    public String getDisplayString(String[] arguments) {
      return getStandardDisplayString(getClass().getSimpleName(), arguments);
    }
  }

  public static final class Twice extends OfInt {
    @Override
    int apply(int n) {
      return 2 * n;
    }
  }

  public static final class Negate extends OfInt {
    @Override
    int apply(int n) {
      return -n;
    }
  }

  public static final class SetProperty extends OfInt {
    @Override
    int apply(int n) {
      System.setProperty("leak.from.function", Integer.toString(n));
      return n;
    }
  }

  public static final class Dawdle extends OfInt {
    @Override
    int apply(int n) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(400));
      return n;
    }
  }

  public static final class Throw extends OfInt {
    @Override
    int apply(int n) {
      throw new ArithmeticException("no number like " + n);
    }
  }

  public static final class FailAssertion extends OfInt {
    @Override
    int apply(int n) {
      assert n < 0 : "not negative";
      return n;
    }
  }

  /** An aggregate in the older style, which Hive calls through reflection. */
  @SuppressWarnings("deprecation")
  public static final class Product extends org.apache.hadoop.hive.ql.exec.UDAF {
    public static final class Evaluator implements UDAFEvaluator {
      private int product = 1;

      @Override
      public void init() {
        product = 1;
      }

      public boolean iterate(Integer n) {
        product *= n;
        return true;
      }

      public Integer terminatePartial() {
        return product;
      }

      public boolean merge(Integer partial) {
        return iterate(partial);
      }

      public Integer terminate() {
        return product;
      }
    }
  }

  /** One row for each number from 1 to its argument. */
  public static final class CountTo extends GenericUDTF {
    @Override
    @SuppressWarnings("deprecation") // From Hive 4.1, a LATERAL VIEW calls only this form.
    public StructObjectInspector initialize(ObjectInspector[] arguments) {
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          List.of("i"), List.of(PrimitiveObjectInspectorFactory.javaIntObjectInspector));
    }

    @Override
    public void process(Object[] arguments) throws HiveException {
      for (int i = 1; i <= Integer.parseInt(arguments[0].toString()); i++) {
        forward(new Object[] {i});
      }
    }

    @Override
    public void close() {}
  }
}
