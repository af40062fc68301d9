import javax.swing.JButton;
import javax.swing.JFrame;

public class Counter {
    private int clicks;

    void showWindow() {
        JButton button = new JButton("Click me");
        button.addActionListener(e -> button.setText("" + ++clicks));

        JFrame frame = new JFrame("Counter");
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.add(button);
        frame.$0
    }
}
