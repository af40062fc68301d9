import java.awt.Component;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.BoxLayout;
import javax.swing.ButtonGroup;
import javax.swing.DefaultListModel;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import javax.swing.filechooser.FileNameExtensionFilter;
import javax.swing.table.DefaultTableModel;

/** Buttons, fields, lists, tables and dialogs in Swing. */
class SwingControlExamples {
    /** Converts the temperature in a text field when a button is pressed. */
    static JPanel createConverter() {
        JTextField field = new JTextField(8);
        JLabel result = new JLabel("? F");
        JButton button = new JButton("Convert");
        button.addActionListener(event -> {
            try {
                double celsius = Double.parseDouble(field.getText());
                result.setText(String.format("%.1f F", celsius * 9 / 5 + 32));
            } catch (NumberFormatException e) {
                JOptionPane.showMessageDialog(field, "Please enter a number.");
            }
        });
        JPanel panel = new JPanel();
        panel.add(field);
        panel.add(button);
        panel.add(result);
        return panel;
    }

    /** Offers a drop-down list that a check box turns on and off. */
    static void addSizeChoice(JPanel panel, JLabel status) {
        JComboBox<String> comboBox = new JComboBox<>(new String[] {"Small", "Medium", "Large"});
        comboBox.addActionListener(event -> status.setText("Size: " + comboBox.getSelectedItem()));
        JCheckBox checkBox = new JCheckBox("Choose a size", true);
        checkBox.addItemListener(event -> comboBox.setEnabled(checkBox.isSelected()));
        panel.add(checkBox);
        panel.add(comboBox);
    }

    /** Offers radio buttons of which only one can be selected. */
    static JPanel createRadioButtons(List<String> choices, Consumer<String> onChoice) {
        JPanel panel = new JPanel();
        panel.setLayout(new BoxLayout(panel, BoxLayout.Y_AXIS));
        panel.setBorder(BorderFactory.createTitledBorder("Difficulty"));
        ButtonGroup group = new ButtonGroup();
        for (String choice : choices) {
            JRadioButton button = new JRadioButton(choice);
            button.addActionListener(event -> onChoice.accept(choice));
            group.add(button);
            panel.add(button);
        }
        return panel;
    }

    /** Shows a list and reports what is selected in it. */
    static JScrollPane createList(List<String> items, JLabel status) {
        DefaultListModel<String> model = new DefaultListModel<>();
        items.forEach(model::addElement);
        JList<String> list = new JList<>(model);
        list.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        list.addListSelectionListener(event -> status.setText(list.getSelectedValue()));
        return new JScrollPane(list);
    }

    /** Shows names and scores in a table that the user can sort. */
    static JScrollPane createTable(Map<String, Integer> scores) {
        DefaultTableModel model = new DefaultTableModel(new String[] {"Name", "Score"}, 0);
        for (Map.Entry<String, Integer> entry : scores.entrySet()) {
            model.addRow(new Object[] {entry.getKey(), entry.getValue()});
        }
        JTable table = new JTable(model);
        table.setAutoCreateRowSorter(true);
        table.setRowHeight(24);
        return new JScrollPane(table);
    }

    /** Deletes the selected row of a table once the user has confirmed it. */
    static void deleteSelectedRow(JTable table, DefaultTableModel model) {
        int row = table.getSelectedRow();
        if (row < 0) {
            return;
        }
        String question = "Delete " + table.getValueAt(row, 0) + "?";
        int answer =
            JOptionPane.showConfirmDialog(table, question, "Delete", JOptionPane.YES_NO_OPTION);
        if (answer == JOptionPane.YES_OPTION) {
            model.removeRow(table.convertRowIndexToModel(row));
        }
    }

    /** Lets the user choose a text file. */
    static Optional<File> chooseFile(Component parent) {
        JFileChooser chooser = new JFileChooser();
        chooser.setDialogTitle("Open");
        chooser.setFileFilter(new FileNameExtensionFilter("Text files", "txt", "md"));
        if (chooser.showOpenDialog(parent) == JFileChooser.APPROVE_OPTION) {
            return Optional.of(chooser.getSelectedFile());
        }
        return Optional.empty();
    }

    /** Asks for a name in a dialog and greets the user. */
    static void greetInDialog(Component parent) {
        String name = JOptionPane.showInputDialog(parent, "What is your name?");
        if (name != null && !name.isBlank()) {
            JOptionPane.showMessageDialog(parent, "Hello, " + name + "!");
        }
    }
}
