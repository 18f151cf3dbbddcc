package dev.skep.internal.engine.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class SharedSettingsTest {
  /** An old name and its new one, which Hadoop keeps equal, and keys that refer to each other. */
  private static final List<String> SPECIAL =
      List.of("mapred.job.name", "mapreduce.job.name", "k1");

  @Test
  void copiesBehaveAsPlainConfigurationsDo() {
    Random random = new Random(3);
    List<Configuration> plain = new ArrayList<>(List.of(new Configuration(false)));
    plain.get(0).set("k0", "start");
    List<Configuration> shared = new ArrayList<>(List.of(new Configuration(false)));
    SharedSettings.setAll(shared.get(0), SharedSettings.snapshot(plain.get(0)));

    for (int step = 0; step < 5_000; step++) {
      int which = random.nextBoolean() ? plain.size() - 1 : random.nextInt(plain.size());
      String key =
          random.nextInt(5) == 0 ? SPECIAL.get(random.nextInt(3)) : "k" + random.nextInt(400);
      String value = random.nextInt(9) == 0 && !key.equals("k1") ? "${k1}" : "v" + step;
      int action = random.nextInt(100);
      for (List<Configuration> all : List.of(plain, shared)) {
        Configuration conf = all.get(which);
        if (action == 0) {
          all.add(new Configuration(conf));
        } else if (action == 1) {
          conf.addResource(new Configuration(false));
        } else if (action < 25) {
          conf.unset(key);
        } else {
          conf.set(key, value);
        }
      }
      assertThat(shared.get(which).get(key)).isEqualTo(plain.get(which).get(key));
    }

    for (int i = 0; i < plain.size(); i++) {
      assertThat(SharedSettings.isShared(shared.get(i))).isTrue();
      assertThat(shared.get(i)).containsExactlyInAnyOrderElementsOf(plain.get(i));
      assertThat(shared.get(i).size()).isEqualTo(plain.get(i).size());
      assertThat(shared.get(i).getPropsWithPrefix("k2"))
          .isEqualTo(plain.get(i).getPropsWithPrefix("k2"));
      shared.get(i).reloadConfiguration();
      assertThat(shared.get(i).get("k7")).isEqualTo(plain.get(i).get("k7"));
    }
  }
}
