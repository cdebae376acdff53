import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;

/** Prints a topology, and runs it until it has its topics. Arguments: servers, id, state directory. */
public class Application {
    public static void main(String[] args) throws Exception {
        StreamsBuilder builder = new StreamsBuilder();
        KStream<String, String> scans = builder.stream("scans");
        scans.groupBy((key, value) -> value).count(Materialized.as("counts"));
        scans.selectKey((key, value) -> value)
            .leftJoin(builder.<String, String>stream("payments"), (a, b) -> a,
                JoinWindows.ofTimeDifferenceWithNoGrace(Duration.ofMinutes(1)))
            .to("out");
        KTable<String, String> parcels = builder.table("parcels");
        parcels.join(builder.<String, String>table("depots"), (String value) -> value, (a, b) -> a).toStream().to("out");
        builder.globalTable("rates");
        Topology topology = builder.build();
        System.out.println(topology.describe());

        Properties config = new Properties();
        config.put("bootstrap.servers", args[0]);
        config.put("application.id", args[1]);
        config.put("state.dir", args[2]);
        config.put("default.key.serde", Serdes.StringSerde.class);
        config.put("default.value.serde", Serdes.StringSerde.class);
        CountDownLatch settled = new CountDownLatch(1);
        try (KafkaStreams streams = new KafkaStreams(topology, config)) {
            streams.setStateListener((now, before) -> {
                if (now == KafkaStreams.State.RUNNING || now == KafkaStreams.State.ERROR) settled.countDown();
            });
            streams.start();
            settled.await();
            if (streams.state() != KafkaStreams.State.RUNNING) System.exit(1);
        }
    }
}
