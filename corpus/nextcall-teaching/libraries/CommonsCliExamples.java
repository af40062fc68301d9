import java.io.IOException;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.CommandLineParser;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.OptionGroup;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.help.HelpFormatter;

/** Command-line options with Apache Commons CLI. */
class CommonsCliExamples {
    /** Declares the options of a program. */
    static Options createOptions() {
        Options options = new Options();
        options.addOption("h", "help", false, "show this help");
        options.addOption("v", "verbose", false, "say what is being done");
        options.addOption(Option.builder("o")
            .longOpt("output")
            .hasArg()
            .argName("FILE")
            .desc("where to write the result")
            .get());
        return options;
    }

    /** Parses the command line and reads a flag, a value and the remaining arguments. */
    static void parseArguments(String[] args) {
        Options options = new Options();
        options.addOption("v", "verbose", false, "say what is being done");
        options.addRequiredOption("o", "output", true, "where to write the result");
        CommandLineParser parser = new DefaultParser();
        try {
            CommandLine cmd = parser.parse(options, args);
            if (cmd.hasOption("verbose")) {
                System.out.println(cmd.getArgList() + " to " + cmd.getOptionValue("output"));
            }
        } catch (ParseException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    /** Prints the usage of a program if the user asks for help. */
    static void printHelpIfAsked(CommandLine cmd, Options options) throws IOException {
        if (cmd.hasOption("help")) {
            HelpFormatter formatter = HelpFormatter.builder().setShowSince(false).get();
            formatter.printHelp("convert", "Converts files.", options, "", true);
        }
    }

    /** Reads an option as a number, with a default. */
    static int parsePort(String[] args) throws ParseException {
        Option port = Option.builder("p").longOpt("port").hasArg().type(Integer.class).get();
        CommandLine cmd = new DefaultParser().parse(new Options().addOption(port), args);
        return cmd.getParsedOptionValue(port, Integer.valueOf(8080));
    }

    /** Requires exactly one of two options. */
    static void addFormatChoice(Options options) {
        OptionGroup group = new OptionGroup();
        group.addOption(new Option("j", "json", false, "write JSON"));
        group.addOption(new Option("x", "xml", false, "write XML"));
        group.setRequired(true);
        options.addOptionGroup(group);
    }
}
