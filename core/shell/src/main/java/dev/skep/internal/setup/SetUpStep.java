package dev.skep.internal.setup;

import dev.skep.internal.shell.Resource;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Script;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the things that a shell does as it starts. Equal steps do the same to equal states. */
sealed interface SetUpStep {

  /** The schema's scripts, whose statements are put in order together. */
  record CreateSchema(List<Script> scripts) implements SetUpStep {}

  /** A setup script, or a script under test. */
  record RunScript(Script script, boolean isUnderTest) implements SetUpStep {}

  /** A resource. Two are equal if they write the same bytes to the same target. */
  record WriteFile(Resource resource, String identity) implements SetUpStep {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof WriteFile write && identity.equals(write.identity);
    }

    @Override
    public int hashCode() {
      return identity.hashCode();
    }
  }

  /**
   * The steps of a plan, in their order.
   *
   * @param areCompared whether they may be compared with another test's, for which each resource is
   *     read
   */
  static List<SetUpStep> of(TestPlan plan, boolean areCompared) {
    List<SetUpStep> steps = new ArrayList<>();
    if (!plan.schemaScripts().isEmpty()) {
      steps.add(new CreateSchema(plan.schemaScripts()));
    }
    plan.setupScripts().forEach(script -> steps.add(new RunScript(script, false)));
    for (Resource file : plan.resources()) {
      String content = areCompared ? digest(file) : "";
      steps.add(new WriteFile(file, file.target() + " " + file.anyPath() + " " + content));
    }
    plan.scripts().forEach(script -> steps.add(new RunScript(script, true)));
    return steps;
  }

  default List<Script> scripts() {
    return this instanceof RunScript run ? List.of(run.script()) : List.of();
  }

  /** Whether it comes after the schema and the setup scripts. */
  default boolean followsSetUp() {
    return this instanceof WriteFile || (this instanceof RunScript run && run.isUnderTest());
  }

  private static String digest(Resource resource) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      resource.content().writeTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return HexFormat.of().formatHex(digest.digest());
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalArgumentException(
          "Cannot read the resource " + resource.target() + ": " + e, e);
    }
  }
}
