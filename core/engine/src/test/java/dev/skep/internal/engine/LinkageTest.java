package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import dev.skep.testing.Versions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.FieldVisitor;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The shared modules are compiled once, against Hive 4.0. All that they use must be in each Hive.
 */
class LinkageTest {

  /** The test loads classes that the engine must patch first. */
  @BeforeAll
  static void startTheEngine() {
    HiveShell.builder().start().close();
  }

  /**
   * The compiler copies a constant's value and leaves no trace of its name, so this reads the
   * sources.
   */
  @Test
  void noSourceNamesTheNumberOfAToken() throws IOException {
    Pattern constant = Pattern.compile("\\bHive(Parser|Lexer)\\w*\\s*\\.\\s*[A-Z*]");
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> modules = Files.list(Path.of("../../core"))) {
      for (Path main :
          modules.map(module -> module.resolve("src/main")).filter(Files::exists).toList()) {
        sources.addAll(files(main, ".java"));
      }
    }

    assertThat(sources).anyMatch(file -> file.endsWith("SqlNode.java"));
    for (Path source : sources) {
      assertThat(constant.matcher(Files.readString(source)).find())
          .as("%s names a token's number; use SqlNode.kind()", source)
          .isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"shell", "jdbc", "cluster", "engine"})
  void allThatAModuleUsesIsInThisHive(String module) throws IOException {
    Set<String> used = new TreeSet<>();
    Set<String> missing = new TreeSet<>();
    for (Path file : files(Path.of("../../core", module, "target/classes"), ".class")) {
      if (Versions.HIVE_3 && file.getParent().endsWith("hive4")) {
        continue;
      }
      for (Member member : members(file)) {
        if (member.owner().startsWith("org/") || member.owner().startsWith("com/google/")) {
          used.add(member.owner());
          if (!member.exists()) {
            missing.add(file.getFileName() + " uses " + member);
          }
        }
      }
    }

    assertThat(used).anyMatch(owner -> owner.contains("/hive/"));
    assertThat(missing).isEmpty();
  }

  private record Member(String owner, String name, String type) {

    boolean exists() {
      try {
        return isIn(Class.forName(owner.replace('/', '.'), false, getClass().getClassLoader()));
      } catch (ClassNotFoundException e) {
        return false;
      }
    }

    /** Reads the class's file, because reflection would load every type that the class mentions. */
    private boolean isIn(Class<?> candidate) {
      Set<String> declared = new HashSet<>();
      try (InputStream bytes =
          candidate.getResourceAsStream("/" + Type.getInternalName(candidate) + ".class")) {
        byte[] file = bytes.readAllBytes();
        file[7] = (byte) Opcodes.V17; // ASM refuses the version number of a newer JDK's classes.
        new ClassReader(file)
            .accept(
                new ClassVisitor(Opcodes.ASM9) {
                  @Override
                  public MethodVisitor visitMethod(
                      int access, String name, String type, String signature, String[] thrown) {
                    declared.add(name + type);
                    return null;
                  }

                  @Override
                  public FieldVisitor visitField(
                      int access, String name, String type, String signature, Object value) {
                    declared.add(name + type);
                    return null;
                  }
                },
                ClassReader.SKIP_CODE);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return declared.contains(name + type)
          || (!name.equals("<init>")
              && Stream.concat(
                      Stream.ofNullable(candidate.getSuperclass()),
                      Stream.of(candidate.getInterfaces()))
                  .anyMatch(this::isIn));
    }
  }

  private static Set<Member> members(Path classFile) throws IOException {
    Set<Member> members = new HashSet<>();
    MethodVisitor code =
        new MethodVisitor(Opcodes.ASM9) {
          @Override
          public void visitMethodInsn(
              int opcode, String owner, String name, String type, boolean onInterface) {
            members.add(new Member(owner, name, type));
          }

          @Override
          public void visitFieldInsn(int opcode, String owner, String name, String type) {
            members.add(new Member(owner, name, type));
          }

          @Override
          public void visitInvokeDynamicInsn(
              String name, String type, Handle bootstrap, Object... arguments) {
            for (Object argument : arguments) {
              if (argument instanceof Handle target) {
                members.add(new Member(target.getOwner(), target.getName(), target.getDesc()));
              }
            }
          }
        };
    new ClassReader(Files.readAllBytes(classFile))
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                return code;
              }
            },
            0);
    return members;
  }

  private static List<Path> files(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }
}
