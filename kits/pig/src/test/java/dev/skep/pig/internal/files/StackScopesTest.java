package dev.skep.pig.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.FixMethodOrder;
import org.junit.Rule;
import org.junit.jupiter.api.Test;
import org.junit.rules.ExternalResource;
import org.junit.runner.JUnitCore;
import org.junit.runners.MethodSorters;

public class StackScopesTest {
  private static final StackScopes SCOPES = new StackScopes();
  private static final Map<String, TestScope> SEEN = new LinkedHashMap<>();

  private static void see(String name) {
    SEEN.put(SEEN.containsKey(name) ? name + " again" : name, SCOPES.current());
  }

  @FixMethodOrder(MethodSorters.NAME_ASCENDING)
  public static class WithSetUp {
    @Rule
    public final ExternalResource rule =
        new ExternalResource() {
          @Override
          protected void before() {
            see("rule");
          }
        };

    @BeforeClass
    public static void setUpClass() throws Exception {
      SCOPES.current().stagedToChange();
      see("class");
    }

    @Before
    public void setUp() {
      see("before");
    }

    @org.junit.Test(timeout = 600_000)
    public void first() {
      see("first, on its own thread");
    }

    @org.junit.Test
    public void second() {
      see("second");
    }
  }

  @FixMethodOrder(MethodSorters.NAME_ASCENDING)
  public static class WithoutSetUp {
    @org.junit.Test
    public void third() {
      see("third");
    }

    @org.junit.Test
    public void withoutEnd() {
      see("last");
    }
  }

  @Test
  void followsJUnit4FromTestToTest() {
    assertThat(JUnitCore.runClasses(WithSetUp.class, WithoutSetUp.class).getFailures()).isEmpty();

    assertThat(scope("rule")).isSameAs(scope("before")).isSameAs(scope("first, on its own thread"));
    assertThat(scope("rule again"))
        .isSameAs(scope("before again"))
        .isSameAs(scope("second"))
        .isNotSameAs(scope("rule"));
    assertThat(scope("rule").hasEnded()).isTrue();
    assertThat(scope("third").hasEnded()).isTrue();
    assertThat(scope("last").hasEnded()).isFalse();
    assertThat(scope("second").staged()).isSameAs(scope("class").staged());
    assertThat(scope("third").staged()).isNotSameAs(scope("class").staged());
  }

  private static TestScope scope(String name) {
    return Objects.requireNonNull(SEEN.get(name), name);
  }
}
