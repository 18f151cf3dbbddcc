package dev.skep.hadoop.internal.fs;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem.Statistics;

/** A file being read. Unlike a channel, it stays open when its thread is interrupted. */
final class SeekableFile extends FSInputStream {
  private final RandomAccessFile file;
  private final Statistics statistics;
  private long position;

  SeekableFile(Path path, Statistics statistics) throws IOException {
    this.file = new RandomAccessFile(path.toFile(), "r");
    this.statistics = statistics;
  }

  @Override
  public synchronized void seek(long target) throws IOException {
    if (target < 0 || target > file.length()) {
      throw new EOFException("Cannot seek to " + target + " in " + file.length() + " bytes");
    }
    file.seek(target);
    position = target;
  }

  @Override
  public synchronized long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
    int count = file.read(bytes, offset, length);
    if (count > 0) {
      position += count;
      statistics.incrementBytesRead(count);
    }
    return count;
  }

  @Override
  public synchronized int available() throws IOException {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(0, file.length() - position));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
