import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Component;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.awt.Font;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.event.ActionListener;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.BoxLayout;
import javax.swing.ImageIcon;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JPasswordField;
import javax.swing.JProgressBar;
import javax.swing.JScrollPane;
import javax.swing.JSplitPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.JToolBar;
import javax.swing.ListSelectionModel;
import javax.swing.SwingConstants;
import javax.swing.table.DefaultTableModel;

/** Sizes, colours and arrangements of Swing components. */
class SwingStyleExamples {
    /** Gives a window a title, a fixed size and a place in the middle of the screen. */
    static void fixWindow(JFrame frame, JPanel content) {
        frame.setTitle("Library");
        frame.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
        frame.setContentPane(content);
        frame.setSize(640, 480);
        frame.setResizable(false);
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
    }

    /** Shows a dialog that blocks its owner until it is closed. */
    static void showDialog(JFrame owner, JComponent content) {
        JDialog dialog = new JDialog(owner, "Details", true);
        JButton closeButton = new JButton("Close");
        closeButton.addActionListener(event -> dialog.dispose());
        dialog.setLayout(new BorderLayout());
        dialog.add(content, BorderLayout.CENTER);
        dialog.add(closeButton, BorderLayout.SOUTH);
        dialog.pack();
        dialog.setLocationRelativeTo(owner);
        dialog.setVisible(true);
    }

    /** Makes a large, centred heading. */
    static JLabel createHeading(String text) {
        JLabel label = new JLabel(text);
        label.setFont(new Font("SansSerif", Font.BOLD, 24));
        label.setForeground(Color.DARK_GRAY);
        label.setHorizontalAlignment(SwingConstants.CENTER);
        label.setBorder(BorderFactory.createEmptyBorder(10, 10, 10, 10));
        return label;
    }

    /** Makes a flat, coloured button. */
    static JButton createFlatButton(String text, ActionListener listener) {
        JButton button = new JButton(text);
        button.setFont(button.getFont().deriveFont(Font.BOLD));
        button.setBackground(new Color(30, 90, 200));
        button.setForeground(Color.WHITE);
        button.setFocusPainted(false);
        button.setPreferredSize(new Dimension(120, 32));
        button.setCursor(Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
        button.addActionListener(listener);
        return button;
    }

    /** Places components by their coordinates, with no layout manager. */
    static JPanel placeByCoordinates(JLabel label, JTextField field, JButton button) {
        JPanel panel = new JPanel();
        panel.setLayout(null);
        label.setBounds(20, 20, 80, 25);
        panel.add(label);
        field.setBounds(110, 20, 160, 25);
        panel.add(field);
        button.setBounds(110, 60, 100, 25);
        panel.add(button);
        return panel;
    }

    /** Stacks components from top to bottom, with a gap after each. */
    static JPanel stack(List<JComponent> components) {
        JPanel panel = new JPanel();
        panel.setLayout(new BoxLayout(panel, BoxLayout.Y_AXIS));
        panel.setBackground(Color.WHITE);
        panel.setBorder(BorderFactory.createTitledBorder("Options"));
        for (JComponent component : components) {
            component.setAlignmentX(Component.LEFT_ALIGNMENT);
            panel.add(component);
            panel.add(Box.createVerticalStrut(8));
        }
        return panel;
    }

    /** Lines up labels and fields in a grid whose second column stretches. */
    static JPanel createLogin(JTextField userField, JPasswordField passwordField) {
        JPanel panel = new JPanel(new GridBagLayout());
        GridBagConstraints constraints = new GridBagConstraints();
        constraints.insets = new Insets(4, 4, 4, 4);
        constraints.gridx = 0;
        panel.add(new JLabel("User"), constraints);
        panel.add(new JLabel("Password"), constraints);
        constraints.gridx = 1;
        constraints.weightx = 1;
        constraints.fill = GridBagConstraints.HORIZONTAL;
        panel.add(userField, constraints);
        panel.add(passwordField, constraints);
        return panel;
    }

    /** Checks a form before it is used, and clears it afterwards. */
    static void submit(JTextField nameField, JComboBox<String> roomBox, JCheckBox paidBox, JLabel status) {
        String name = nameField.getText().trim();
        if (name.isEmpty()) {
            JOptionPane.showMessageDialog(nameField, "Please enter a name.", "Error", JOptionPane.ERROR_MESSAGE);
            nameField.requestFocusInWindow();
            return;
        }
        status.setText(name + " in " + roomBox.getSelectedItem() + (paidBox.isSelected() ? ", paid" : ""));
        nameField.setText("");
        roomBox.setSelectedIndex(0);
        paidBox.setSelected(false);
    }

    /** Makes a table read-only, with one selected row and a wide first column. */
    static void styleTable(JTable table, DefaultTableModel model) {
        table.setModel(model);
        table.setDefaultEditor(Object.class, null);
        table.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        table.setRowHeight(24);
        table.getTableHeader().setReorderingAllowed(false);
        table.getColumnModel().getColumn(0).setPreferredWidth(200);
    }

    /** Copies the selected row of a table into a field. */
    static void showSelection(JTable table, JTextField field, JButton editButton) {
        int row = table.getSelectedRow();
        editButton.setEnabled(row >= 0);
        if (row >= 0) {
            field.setText(table.getValueAt(row, 0).toString());
        }
    }

    /** Makes a tool bar of a button with an icon, and a progress bar. */
    static JToolBar createToolBar(ActionListener onOpen, JProgressBar progressBar) {
        JToolBar toolBar = new JToolBar();
        toolBar.setFloatable(false);
        JButton openButton = new JButton();
        openButton.setIcon(new ImageIcon("open.png"));
        openButton.setToolTipText("Open a file");
        openButton.addActionListener(onOpen);
        toolBar.add(openButton);
        toolBar.addSeparator();
        progressBar.setStringPainted(true);
        toolBar.add(progressBar);
        return toolBar;
    }

    /** Puts a component above a scrolling log, with a divider between them. */
    static JSplitPane addLog(JComponent main, JTextArea logArea) {
        logArea.setEditable(false);
        logArea.setLineWrap(true);
        JScrollPane scrollPane = new JScrollPane();
        scrollPane.setViewportView(logArea);
        scrollPane.setPreferredSize(new Dimension(400, 120));
        JSplitPane splitPane = new JSplitPane(JSplitPane.VERTICAL_SPLIT, main, scrollPane);
        splitPane.setResizeWeight(0.8);
        splitPane.setDividerLocation(300);
        return splitPane;
    }

    /** Replaces what a panel shows with a row of buttons. */
    static void showButtons(JPanel panel, List<JButton> buttons) {
        panel.removeAll();
        panel.setLayout(new FlowLayout(FlowLayout.RIGHT));
        panel.setOpaque(false);
        buttons.forEach(panel::add);
        panel.revalidate();
        panel.repaint();
    }
}
