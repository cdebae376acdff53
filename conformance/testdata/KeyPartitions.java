import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HexFormat;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;

/** Reads lines of "partitions:key in hex" and prints the Java producer's partition for each. */
public class KeyPartitions {
    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            String[] fields = line.split(":", 2);
            byte[] key = HexFormat.of().parseHex(fields[1]);
            System.out.println(BuiltInPartitioner.partitionForKey(key, Integer.parseInt(fields[0])));
        });
    }
}
