package com.klarna.hiverunner;

import com.klarna.hiverunner.annotations.HiveSQL;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * Gives each Jupiter test a {@link HiveShell} on a clean sandbox: in its {@link HiveSQL} field, and
 * as a parameter of its constructor and its test, {@code @BeforeEach} and {@code @AfterEach}
 * methods.
 *
 * <pre>
 * &#64;ExtendWith(HiveRunnerExtension.class)
 * class PeakTest {
 *   &#64;HiveSQL(files = "etl/peak.hql") HiveShell shell;
 * }
 * </pre>
 */
public class HiveRunnerExtension
    implements BeforeAllCallback,
        BeforeEachCallback,
        AfterEachCallback,
        AfterAllCallback,
        ParameterResolver,
        InvocationInterceptor {

  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(HiveRunnerExtension.class);

  @Override
  public void beforeAll(ExtensionContext context) {
    AnnotatedTest.warmUp(context.getRequiredTestClass());
    ForwardingShell.fillEmptyFields(
        context.getRequiredTestClass(), context.getTestInstance().orElse(null));
  }

  @Override
  public void beforeEach(ExtensionContext context) throws Exception {
    if (lifecycle(context) != null) {
      return; // The extension is registered twice.
    }
    AnnotatedTest test = testOf(context, context.getRequiredTestInstances().getAllInstances());
    Shell shell = test.open(List.of());
    context.getStore(NAMESPACE).put(Shell.class, shell);
    context.getStore(NAMESPACE).put(JupiterReplay.class, new JupiterReplay(context));
    if (test.startsByItself()) {
      shell.start();
    }
  }

  static AnnotatedTest testOf(ExtensionContext context, List<Object> instances) {
    Method method = context.getRequiredTestMethod();
    HiveSQL onParameter =
        Arrays.stream(method.getParameters())
            .map(parameter -> parameter.getAnnotation(HiveSQL.class))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    AnnotatedTest test = new AnnotatedTest(method.getName(), instances, onParameter);
    if (!test.hasShellField() && instances.stream().noneMatch(HiveRunnerExtension::takesShell)) {
      throw test.noShellField();
    }
    return test;
  }

  private static boolean takesShell(Object instance) {
    return TestField.hierarchy(instance.getClass()).stream()
        .<Executable>flatMap(
            type ->
                Stream.concat(
                    Stream.of(type.getDeclaredMethods()),
                    Stream.of(type.getDeclaredConstructors())))
        .filter(code -> !code.isSynthetic())
        .anyMatch(code -> List.of(code.getParameterTypes()).contains(HiveShell.class));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    Shell shell = context.getStore(NAMESPACE).remove(Shell.class, Shell.class);
    if (shell != null) {
      shell.lifecycle().end(context.getExecutionException().orElse(null));
      if (context.getExecutionException().isEmpty()) {
        replay(context).ifPresent(shell.lifecycle()::passed);
      }
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    ClassFixtures.release(context.getRequiredTestClass());
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == HiveShell.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Executable receiver = parameter.getDeclaringExecutable();
    if (parameter.isAnnotated(HiveSQL.class)
        && !receiver.equals(context.getTestMethod().orElse(null))) {
      throw new ParameterResolutionException(
          "@HiveSQL would have no effect on a parameter of %s. Move it to a field, or to a parameter of the test method."
              .formatted(receiver.getName()));
    }
    if (receiver instanceof Constructor) {
      return ForwardingShell.create();
    }
    Shell shell = context.getStore(NAMESPACE).get(Shell.class, Shell.class);
    if (shell == null) {
      throw new ParameterResolutionException(ForwardingShell.NO_TEST);
    }
    return shell;
  }

  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> step,
      ReflectiveInvocationContext<Constructor<T>> constructor,
      ExtensionContext context)
      throws Throwable {
    T instance = step.proceed();
    constructor.getArguments().forEach(argument -> ForwardingShell.follow(argument, instance));
    return instance;
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> step, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    runStep(step, method, context);
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> step, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    runStep(step, method, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> step, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    runStep(step, method, context);
  }

  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> step, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    return runStep(step, method, context);
  }

  @Override
  public void interceptDynamicTest(
      Invocation<Void> step, DynamicTestInvocationContext test, ExtensionContext context)
      throws Throwable {
    inTime(step, context);
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> step, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    replay(context).ifPresent(replay -> replay.addCleanUp(method));
    inTime(step, context);
  }

  /** Runs a method of the test, and notes the call in case the test has to run again. */
  private static <T extends @Nullable Object> T runStep(
      Invocation<T> step, ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws Throwable {
    replay(context).ifPresent(replay -> replay.addStep(method));
    return inTime(step, context);
  }

  private static <T extends @Nullable Object> T inTime(Invocation<T> step, ExtensionContext context)
      throws Throwable {
    Lifecycle lifecycle = lifecycle(context);
    return lifecycle == null ? step.proceed() : lifecycle.deadline().run(step::proceed);
  }

  private static Optional<JupiterReplay> replay(ExtensionContext context) {
    return Optional.ofNullable(
        context.getStore(NAMESPACE).get(JupiterReplay.class, JupiterReplay.class));
  }

  private static @Nullable Lifecycle lifecycle(ExtensionContext context) {
    Shell shell = context.getStore(NAMESPACE).get(Shell.class, Shell.class);
    return shell == null ? null : shell.lifecycle();
  }
}
