package dev.skep.sql.internal.query;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a function or a macro that a script has defined.
 *
 * @param isRepeatable whether it is neither stateful nor non-deterministic
 */
record UserFunction(boolean isAggregate, boolean isRepeatable) {

  /** Reads what a function's class says about itself. */
  static UserFunction of(String className, @Nullable Sandbox sandbox) {
    ClassLoader loader =
        sandbox instanceof LocalSandbox local
            ? local.conf().getClassLoader()
            : Thread.currentThread().getContextClassLoader();
    try {
      Class<?> type = Class.forName(className, false, loader);
      boolean isAggregate =
          Stream.<Class<?>>iterate(type, up -> up != null, Class::getSuperclass)
              .flatMap(up -> Stream.concat(Stream.of(up), Stream.of(up.getInterfaces())))
              .anyMatch(one -> one.getSimpleName().matches("UDAF|GenericUDAFResolver2?"));
      UDFType declared = type.getAnnotation(UDFType.class);
      return new UserFunction(
          isAggregate, declared == null || (declared.deterministic() && !declared.stateful()));
    } catch (ClassNotFoundException | LinkageError e) {
      // The class is only on the cluster, so nothing is known of it.
      return new UserFunction(false, false);
    }
  }
}
