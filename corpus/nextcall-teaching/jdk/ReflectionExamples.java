import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Looking at classes while the program runs. */
class ReflectionExamples {
    /** Prints the instance fields of an object with their values. */
    static void printFields(Object object) throws IllegalAccessException {
        for (Field field : object.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                System.out.println(field.getName() + " = " + field.get(object));
            }
        }
    }

    /** Lists the methods of a class with their return types. */
    static void printMethods(Class<?> type) {
        System.out.println(type.getName());
        for (Method method : type.getDeclaredMethods()) {
            String returns = method.getReturnType().getSimpleName();
            System.out.println(returns + " " + method.getName() + "/" + method.getParameterCount());
        }
    }

    /** Creates an object from the name of its class. */
    static <T> T createByName(String className, Class<T> expected) throws ReflectiveOperationException {
        Class<? extends T> type = Class.forName(className).asSubclass(expected);
        Constructor<? extends T> constructor = type.getDeclaredConstructor();
        return constructor.newInstance();
    }

    /** Calls a method by its name. */
    static Object callByName(Object target, String name, String argument)
            throws ReflectiveOperationException {
        Method method = target.getClass().getMethod(name, String.class);
        return method.invoke(target, argument);
    }

    /** Calls each public method that carries an annotation, and reports those that fail. */
    static void runAnnotated(Object target, Class<? extends Annotation> annotation)
            throws IllegalAccessException {
        for (Method method : target.getClass().getMethods()) {
            if (method.isAnnotationPresent(annotation)) {
                try {
                    method.invoke(target);
                } catch (InvocationTargetException e) {
                    System.err.println(method.getName() + " failed: " + e.getCause());
                }
            }
        }
    }
}
