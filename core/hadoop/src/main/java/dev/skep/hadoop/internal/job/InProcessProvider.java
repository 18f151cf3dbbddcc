package dev.skep.hadoop.internal.job;

import dev.skep.hadoop.internal.LocalHadoop;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.jspecify.annotations.Nullable;

/** Offers Skep's job runner to the configurations that ask for it by name. */
public final class InProcessProvider extends ClientProtocolProvider {
  @Override
  public @Nullable ClientProtocol create(Configuration conf) {
    return LocalHadoop.FRAMEWORK.equals(conf.get(MRConfig.FRAMEWORK_NAME))
        ? new InProcessClient(conf)
        : null;
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress address, Configuration conf) {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol client) {}
}
