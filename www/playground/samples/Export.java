import org.apache.commons.cli.CommandLineParser;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;

/** After the FOCUS paper's second scenario: a tool's command line. */
public class Export {
    public static void main(String[] args) throws Exception {
        Options options = new Options();
        options.addOption("t", "table", true, "the table to export");
        options.addOption("o", "output", true, "the CSV file to write");
        options.addOption("h", "help", false, "show this help");

        CommandLineParser parser = new DefaultParser();
        $0
    }
}
