package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.util.List;
import java.util.Map;

/** The main output of a job, and its side outputs by the base names of their files. */
public record Outputs(
    List<Pair<Object, Object>> main, Map<String, List<Pair<Object, Object>>> side) {}
