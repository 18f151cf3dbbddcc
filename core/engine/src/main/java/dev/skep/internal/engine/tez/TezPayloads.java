package dev.skep.internal.engine.tez;

import static java.util.Objects.requireNonNull;

import dev.skep.hadoop.internal.Lease;
import dev.skep.internal.engine.conf.SharedSettings;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.tez.common.TezUtils;
import org.apache.tez.dag.api.records.DAGProtos.ConfigurationProto;
import org.jspecify.annotations.Nullable;

/**
 * Hands configurations to the tasks of a DAG by reference. Tez packs all settings into a payload
 * for each vertex and input, and unpacks them in a dozen places, though here they never leave the
 * JVM. The public methods stand in for Tez's and Hive's own, and act as those do wherever no {@link
 * SharedSettings} are in use.
 */
public final class TezPayloads {
  private static final String REFERENCE = "skep.internal.payload";

  private record Payload(Properties settings, String leaseId, Lease lease) {}

  private static final Map<String, Payload> payloads = new ConcurrentHashMap<>();
  private static final AtomicLong ids = new AtomicLong();

  public static final ClassPatch PATCH =
      new ClassPatch("org.apache.tez.common.TezUtils")
          .redirect("createByteStringFromConf", "writeConfInPB", TezPayloads.class)
          .redirect("createConfFromByteString", "readConfFromPB", TezPayloads.class)
          .redirect("addToConfFromByteString", "readConfFromPB", TezPayloads.class)
          .redirect("createConfFromBaseConfAndPayload", "readConfFromPB", TezPayloads.class)
          .forSpeedup(Speedup.SHARED_SETTINGS);

  /** Hive 3 lacks this class, and copies a configuration with its constructor. */
  public static final ClassPatch HIVE_4_PATCH =
      new ClassPatch("org.apache.hadoop.hive.ql.exec.tez.TezConfigurationFactory")
          .redirect("wrapWithJobConf", "copyInto", TezPayloads.class)
          .forSpeedup(Speedup.SHARED_SETTINGS);

  private TezPayloads() {}

  /**
   * Drops the payloads of the test whose DAG has ended. A DAG that timed out may end while the next
   * test runs one, whose payloads must stay.
   */
  static void forget(Configuration ofDag) {
    String ended = ofDag.get(Lease.ID, "");
    payloads.values().removeIf(one -> one.leaseId.equals(ended));
  }

  public static void writeConfInPB(OutputStream out, Configuration conf) throws IOException {
    Iterable<Map.Entry<String, String>> entries = conf;
    // An edge's settings are a new configuration, which Hive fills while it builds the DAG.
    Configuration owner = SharedSettings.isShared(conf) ? conf : sharedSession();
    if (owner != null) {
      String id = Long.toString(ids.incrementAndGet());
      payloads.values().removeIf(earlier -> earlier.lease.isClosed());
      payloads.put(
          id, new Payload(SharedSettings.snapshot(conf), owner.get(Lease.ID, ""), Lease.of(owner)));
      entries = Map.of(REFERENCE, id).entrySet();
    }
    ConfigurationProto.Builder packed = ConfigurationProto.newBuilder();
    TezUtils.populateConfProtoFromEntries(entries, packed);
    packed.build().writeTo(out);
  }

  public static void readConfFromPB(ConfigurationProto packed, Configuration conf) {
    for (var setting : packed.getConfKeyValuesList()) {
      if (setting.getKey().equals(REFERENCE)) {
        SharedSettings.setAll(
            conf,
            requireNonNull(payloads.get(setting.getValue()), "This task's DAG has ended").settings);
      } else {
        conf.set(setting.getKey(), setting.getValue());
      }
    }
  }

  /** Hive copies Hadoop's defaults and tez-site.xml with this, and then the session's settings. */
  public static Configuration copyInto(
      Configuration target, Configuration from, @Nullable Predicate<@Nullable String> bySource) {
    if (bySource == null && SharedSettings.isShared(from)) {
      SharedSettings.setAll(target, SharedSettings.snapshot(from));
    } else if (bySource == null && sharedSession() != null) {
      // The session has Hadoop's defaults already.
      DagSettings.SITE.forEach(setting -> target.set(setting.getKey(), setting.getValue()));
    } else {
      for (Map.Entry<String, String> setting : from) {
        String[] sources = from.getPropertySources(setting.getKey());
        String source = sources == null ? null : sources[0];
        if (bySource == null || bySource.test(source)) {
          target.set(setting.getKey(), setting.getValue(), source);
        }
      }
    }
    return target;
  }

  /** The settings of this thread's session, if it has one and they are shared. */
  private static @Nullable Configuration sharedSession() {
    SessionState session = SessionState.get();
    return session != null && SharedSettings.isShared(session.getConf()) ? session.getConf() : null;
  }
}
