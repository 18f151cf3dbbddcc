package dev.skep.internal.engine.patch;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.Speedup;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.ClassWriter;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.jspecify.annotations.Nullable;

/**
 * Edits to the code inside the methods of one of Hive's or Tez's classes. They are made in memory,
 * so the order of the class path does not matter.
 */
public final class ClassPatch {

  /** A change to the methods of one name. It calls {@code made} wherever it applies. */
  private interface Change {
    MethodVisitor before(MethodVisitor next, Runnable made);
  }

  private record Edit(String method, String target, Change change) {}

  private final String className;
  private final List<Edit> edits = new ArrayList<>();
  private final List<String> removed = new ArrayList<>();
  private boolean wanted = true;
  private @Nullable Speedup speedup;

  private boolean applied;

  /** Takes a name, because a class literal would load the class. */
  public ClassPatch(String className) {
    this.className = className;
  }

  /**
   * Sends the calls to {@code called} to the static method of that name in {@code replacement},
   * which takes the same arguments after the object called, if there is one.
   */
  public ClassPatch redirect(String method, String called, Class<?> replacement) {
    String descriptor =
        Stream.of(replacement.getDeclaredMethods())
            .filter(candidate -> candidate.getName().equals(called))
            .map(Type::getMethodDescriptor)
            .findAny()
            .orElseThrow();
    return add(
        method,
        called,
        (next, made) ->
            new MethodVisitor(Opcodes.ASM9, next) {
              @Override
              public void visitMethodInsn(
                  int opcode, String owner, String name, String type, boolean onInterface) {
                int arguments =
                    Type.getArgumentTypes(type).length + (opcode == Opcodes.INVOKESTATIC ? 0 : 1);
                if (name.equals(called) && arguments == Type.getArgumentTypes(descriptor).length) {
                  made.run();
                  super.visitMethodInsn(
                      Opcodes.INVOKESTATIC,
                      Type.getInternalName(replacement),
                      name,
                      descriptor,
                      false);
                } else {
                  super.visitMethodInsn(opcode, owner, name, type, onInterface);
                }
              }
            });
  }

  /** Calls a static method with no parameters whenever {@code method} returns. */
  public ClassPatch callOnReturn(String method, String called, Class<?> owner) {
    return add(
        method,
        "return",
        (next, made) ->
            new MethodVisitor(Opcodes.ASM9, next) {
              @Override
              public void visitInsn(int opcode) {
                if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                  made.run();
                  super.visitMethodInsn(
                      Opcodes.INVOKESTATIC, Type.getInternalName(owner), called, "()V", false);
                }
                super.visitInsn(opcode);
              }
            });
  }

  public ClassPatch dropCast(String method, Class<?> to) {
    return add(
        method,
        to.getName(),
        (next, made) ->
            new MethodVisitor(Opcodes.ASM9, next) {
              @Override
              public void visitTypeInsn(int opcode, String type) {
                if (opcode == Opcodes.CHECKCAST && type.equals(Type.getInternalName(to))) {
                  made.run();
                } else {
                  super.visitTypeInsn(opcode, type);
                }
              }
            });
  }

  public ClassPatch replaceConstant(String method, Object old, Object replacement) {
    return add(
        method,
        old.toString(),
        (next, made) ->
            new MethodVisitor(Opcodes.ASM9, next) {
              @Override
              public void visitLdcInsn(Object constant) {
                if (constant.equals(old)) {
                  made.run();
                }
                super.visitLdcInsn(constant.equals(old) ? replacement : constant);
              }
            });
  }

  /** Leaves out the methods of these names. */
  public ClassPatch remove(String... methods) {
    removed.addAll(List.of(methods));
    return this;
  }

  private ClassPatch add(String method, String target, Change change) {
    edits.add(new Edit(method, target, change));
    return this;
  }

  /** Makes {@link #apply} do nothing unless the condition holds. */
  public ClassPatch onlyIf(boolean condition) {
    wanted = condition;
    return this;
  }

  /** Marks a patch that only saves time, and that is left out when its speed-up is off. */
  public ClassPatch forSpeedup(Speedup served) {
    speedup = served;
    return onlyIf(served.isOnIn(System::getProperty));
  }

  /**
   * Puts the edited class in the place of the original. Once that has worked, calls do nothing. If
   * a speed-up's patch does not fit, or before Java 25 its class is in use already, the user is
   * told and Skep runs without it.
   *
   * @throws IllegalStateException if any other patch does not fit
   */
  public synchronized void apply() {
    if (!isPending()) {
      return;
    }
    try {
      JdkAccess.open();
      ClassDefiner.replace(className, edited(), speedup != null);
      applied = true;
    } catch (IOException
        | ReflectiveOperationException
        | UnmodifiableClassException
        | RuntimeException e) {
      String problem =
          "Skep cannot edit the class %s: %s".formatted(className, ExceptionUtils.getRootCause(e));
      if (speedup == null) {
        throw new IllegalStateException(problem, e);
      }
      System.err.printf(
          "%s. Tests run without the speed-up %s; -D%s=%2$s hides this message.%n",
          problem, speedup, Setting.SPEEDUPS_OFF.key());
    }
  }

  /** Whether this JVM should have the edited class, and does not. */
  public synchronized boolean isPending() {
    return wanted && !applied;
  }

  @Override
  public String toString() {
    return className;
  }

  /**
   * The bytes of the edited class.
   *
   * @throws IOException if the class is missing, or an edit does not fit it
   */
  public byte[] edited() throws IOException {
    ClassReader reader;
    try (InputStream bytes =
        ClassDefiner.HIVE.getResourceAsStream(className.replace('.', '/') + ".class")) {
      reader = new ClassReader(bytes);
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    List<Edit> missed = new ArrayList<>(edits);
    List<String> notFound = new ArrayList<>(removed);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] thrown) {
            if (removed.contains(name)) {
              notFound.remove(name);
              return null;
            }
            MethodVisitor visitor = super.visitMethod(access, name, type, signature, thrown);
            for (Edit edit : edits) {
              if (edit.method().equals(name)) {
                visitor = edit.change().before(visitor, () -> missed.remove(edit));
              }
            }
            return visitor;
          }
        },
        0);
    if (!notFound.isEmpty()) {
      throw new IOException("it has no method " + notFound.get(0));
    }
    if (!missed.isEmpty()) {
      throw new IOException(
          "its method %s does not use %s, as Apache's build does"
              .formatted(missed.get(0).method(), missed.get(0).target()));
    }
    return writer.toByteArray();
  }
}
