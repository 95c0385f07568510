Connect an app: Conectar una aplicación
“{client}” asks to use Testigo as you.: «{client}» pide usar Testigo en tu nombre.
Access goes to: El acceso va a
The app chose its own name, and nobody has checked it. Go on only if you have just asked it to connect, and you expect that address.: La aplicación eligió su propio nombre y nadie lo ha comprobado. Continúa solo si acabas de pedirle que se conecte y esa es la dirección que esperas.
Works in: Trabaja en
What it may do: Qué puede hacer
Only read: Solo leer
Read, edit and run: Leer, editar y ejecutar
Reading covers cases, results and, if your role sees it, the audit log. A run calls your real agent.: La lectura incluye los casos, los resultados y, si tu rol lo ve, el registro de auditoría. Una ejecución llama a tu agente real.
Deny access: Denegar
Allow access: Permitir
Access lasts {days} days. You can revoke it sooner, under Connected apps in your account.: El acceso dura {days} días. Puedes revocarlo antes desde Aplicaciones conectadas, en tu cuenta.
Connected apps: Aplicaciones conectadas
Chat clients that work in a project on someone's behalf, through MCP.: Clientes de chat que trabajan en un proyecto en nombre de alguien, a través de MCP.
App: Aplicación
Acts as: Actúa como
Revoke access: Revocar el acceso
Revoke the access of “{client}”? It stops working at once.: ¿Revocar el acceso de «{client}»? Dejará de funcionar de inmediato.
The app's access is revoked.: Se ha revocado el acceso de la aplicación.
No app is connected: No hay aplicaciones conectadas
From a chat client you can write cases, start runs and ask what broke.: Desde un cliente de chat puedes escribir casos, lanzar ejecuciones y preguntar qué se rompió.
Connect a chat client: Conecta un cliente de chat
In the client's settings, add a remote MCP server with this address.: En los ajustes del cliente, añade un servidor MCP remoto con esta dirección.
The client opens this console, where you choose a project and what it may do. It never gets more than your role allows, and the audit log names both you and the app.: El cliente abre esta consola, donde eliges un proyecto y qué puede hacer. Nunca obtiene más de lo que permite tu rol, y el registro de auditoría recoge tu nombre y el de la aplicación.
Signing in from a client is off, because this service's address is not https. Give the client an API key, or ask whoever runs the service to set TESTIGO_PUBLIC_URL to an https address.: El inicio de sesión desde un cliente está desactivado porque la dirección de este servicio no es https. Dale al cliente una clave de API, o pide a quien administra el servicio que ponga una dirección https en TESTIGO_PUBLIC_URL.
