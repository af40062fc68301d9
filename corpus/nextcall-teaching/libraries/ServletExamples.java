import jakarta.servlet.FilterChain;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Handling web requests with Jakarta servlets. */
class ServletExamples {
    /** Answers a request with a greeting in plain text. */
    static void greet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String name = request.getParameter("name");
        if (name == null || name.isBlank()) {
            response.sendError(HttpServletResponse.SC_BAD_REQUEST, "name is missing");
            return;
        }
        response.setContentType("text/plain");
        response.setCharacterEncoding("UTF-8");
        PrintWriter out = response.getWriter();
        out.println("Hello, " + name + "!");
    }

    /** Hands data to a JSP page that displays it. */
    static void showBooks(HttpServletRequest request, HttpServletResponse response, List<String> books)
            throws ServletException, IOException {
        request.setAttribute("books", books);
        RequestDispatcher dispatcher = request.getRequestDispatcher("/WEB-INF/books.jsp");
        dispatcher.forward(request, response);
    }

    /** Remembers a user whose identity has been checked in the session, then redirects. */
    static void logIn(HttpServletRequest request, HttpServletResponse response, String user)
            throws IOException {
        HttpSession session = request.getSession();
        request.changeSessionId(); // an id from before the login may be known to others
        session.setAttribute("user", user);
        session.setMaxInactiveInterval(30 * 60);
        response.sendRedirect(request.getContextPath() + "/home");
    }

    /** Ends the session and redirects to the login page. */
    static void logOut(HttpServletRequest request, HttpServletResponse response) throws IOException {
        HttpSession session = request.getSession(false);
        if (session != null) {
            session.invalidate();
        }
        response.sendRedirect(request.getContextPath() + "/login");
    }

    /** Lets a request pass a filter only if its user is logged in. */
    static void requireLogin(HttpServletRequest request, HttpServletResponse response,
            FilterChain chain) throws IOException, ServletException {
        HttpSession session = request.getSession(false);
        if (session != null && session.getAttribute("user") != null) {
            chain.doFilter(request, response);
        } else {
            response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        }
    }

    /** Stores a preference in a cookie for thirty days. */
    static void rememberTheme(HttpServletResponse response, String theme) {
        Cookie cookie = new Cookie("theme", theme);
        cookie.setMaxAge(30 * 24 * 60 * 60);
        cookie.setPath("/");
        cookie.setHttpOnly(true);
        cookie.setSecure(true);
        response.addCookie(cookie);
    }

    /** Finds the value of a cookie by its name. */
    static Optional<String> findCookie(HttpServletRequest request, String name) {
        Cookie[] cookies = request.getCookies();
        if (cookies != null) {
            for (Cookie cookie : cookies) {
                if (cookie.getName().equals(name)) {
                    return Optional.of(cookie.getValue());
                }
            }
        }
        return Optional.empty();
    }

    /** Sends a file as a download. */
    static void sendReport(HttpServletResponse response, Path report) throws IOException {
        response.setContentType("application/pdf");
        response.setHeader("Content-Disposition", "attachment; filename=\"report.pdf\"");
        response.setContentLengthLong(Files.size(report));
        Files.copy(report, response.getOutputStream());
    }
}
