import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.awt.Font;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.GridLayout;
import java.awt.Insets;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import javax.swing.SwingConstants;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;

/** Windows, layouts and menus in Swing. */
class SwingWindowExamples {
    /** Opens a window with a label, on Swing's own thread. */
    static void showWindow() {
        SwingUtilities.invokeLater(() -> {
            JFrame frame = new JFrame("Hello");
            frame.setDefaultCloseOperation(WindowConstants.EXIT_ON_CLOSE);
            frame.add(new JLabel("Hello, Swing!", SwingConstants.CENTER));
            frame.setSize(400, 300);
            frame.setLocationRelativeTo(null);
            frame.setVisible(true);
        });
    }

    /** Lays out a text area with scroll bars above a row of buttons. */
    static void showEditor(JFrame frame) {
        JTextArea textArea = new JTextArea(20, 60);
        textArea.setLineWrap(true);
        textArea.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 14));
        JButton clearButton = new JButton("Clear");
        clearButton.addActionListener(event -> textArea.setText(""));
        JPanel buttons = new JPanel(new FlowLayout(FlowLayout.RIGHT));
        buttons.add(clearButton);
        frame.setLayout(new BorderLayout());
        frame.add(new JScrollPane(textArea), BorderLayout.CENTER);
        frame.add(buttons, BorderLayout.SOUTH);
        frame.pack();
        frame.setVisible(true);
    }

    /** Lays out the keys of a calculator in a grid. */
    static JPanel createKeypad(JTextField display) {
        JPanel panel = new JPanel(new GridLayout(4, 3, 4, 4));
        panel.setBorder(BorderFactory.createEmptyBorder(8, 8, 8, 8));
        for (String key : "7 8 9 4 5 6 1 2 3 0 . -".split(" ")) {
            JButton button = new JButton(key);
            button.addActionListener(event -> display.setText(display.getText() + key));
            panel.add(button);
        }
        return panel;
    }

    /** Lays out a form of labels and text fields with GridBagLayout. */
    static JPanel createForm(List<String> labels) {
        JPanel panel = new JPanel(new GridBagLayout());
        GridBagConstraints constraints = new GridBagConstraints();
        constraints.insets = new Insets(4, 4, 4, 4);
        constraints.fill = GridBagConstraints.HORIZONTAL;
        for (int row = 0; row < labels.size(); row++) {
            constraints.gridy = row;
            constraints.gridx = 0;
            panel.add(new JLabel(labels.get(row)), constraints);
            constraints.gridx = 1;
            panel.add(new JTextField(20), constraints);
        }
        return panel;
    }

    /** Gives a window a File menu with a keyboard shortcut. */
    static void addMenuBar(JFrame frame, Runnable save) {
        JMenuItem saveItem = new JMenuItem("Save");
        saveItem.setAccelerator(KeyStroke.getKeyStroke("control S"));
        saveItem.addActionListener(event -> save.run());
        JMenuItem closeItem = new JMenuItem("Close");
        closeItem.addActionListener(event -> frame.dispose());
        JMenu menu = new JMenu("File");
        menu.add(saveItem);
        menu.addSeparator();
        menu.add(closeItem);
        JMenuBar menuBar = new JMenuBar();
        menuBar.add(menu);
        frame.setJMenuBar(menuBar);
    }

    /** Switches between two screens with CardLayout. */
    static JPanel createScreens(JComponent game) {
        CardLayout layout = new CardLayout();
        JPanel screens = new JPanel(layout);
        screens.setPreferredSize(new Dimension(640, 480));
        JButton startButton = new JButton("Start");
        startButton.addActionListener(event -> layout.show(screens, "game"));
        screens.add(startButton, "menu");
        screens.add(game, "game");
        return screens;
    }

    /** Puts two panels on tabs. */
    static JTabbedPane createTabs(JPanel general, JPanel advanced) {
        JTabbedPane tabs = new JTabbedPane();
        tabs.addTab("General", general);
        tabs.addTab("Advanced", advanced);
        tabs.setSelectedIndex(0);
        return tabs;
    }
}
