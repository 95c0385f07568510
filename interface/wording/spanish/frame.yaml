Skip to the content: Saltar al contenido
Menu: Menú
Results: Resultados
Overview: Resumen
Runs: Ejecuciones
Compare: Comparar
Tests: Pruebas
Scenarios: Escenarios
Cases: Casos
Suites: Suites
Plans: Planes
Architect: Arquitecto
Red team: Equipo rojo
Schedules: Programaciones
Evaluators: Evaluadores
Agents: Agentes
Connections: Conexiones
Builds: Versiones
Organisation: Organización
Organisations: Organizaciones
Audit log: Registro de auditoría
Members: Miembros
API keys: Claves de API
Settings: Ajustes
Language: Idioma
Theme: Tema
Automatic: Automático
Light: Claro
Dark: Oscuro
Times are in UTC: Horas en UTC
Save: Guardar
Cancel: Cancelar
Edit: Editar
Delete: Eliminar
Filter: Filtrar
Name: Nombre
Description: Descripción
Status: Estado
Created: Creación
Copy: Copiar
Copied: Copiado
History: Historial
Pages: Páginas
First page: Primera página
Next page: Página siguiente
This is needed.: Este campo es obligatorio.
It must be a number.: Debe ser un número.
Nothing was saved. Look at the marked field.: No se ha guardado nada. Revisa el campo marcado.
Not found: No encontrado
Not allowed: No permitido
Something went wrong: Algo ha fallado
That could not be done: No se ha podido hacer
Request: Petición
Go to the start: Ir al inicio
Pass: Aprobado
Fail: Fallido
Inconclusive: No concluyente
Super admin: Superadministrador
Org admin: Admin. de la organización
Project admin: Admin. de proyecto
Tester: Tester
Auditor: Auditor
Member: Miembro
Role: Rol
Email: Correo
Password: Contraseña
Sign in: Iniciar sesión
Sign out: Salir
You have signed out.: Has cerrado la sesión.
Lost your password? Whoever runs this service can reset it.: ¿Has perdido la contraseña? Quien administra este servicio puede restablecerla.
Join {name}: Únete a {name}
Join: Unirme
"{email} is invited with the role {role}.": "{email} tiene una invitación con el rol {role}."
Choose one of at least 12 characters. If you already have an account here, enter its password.: Elige una de 12 caracteres como mínimo. Si ya tienes una cuenta aquí, escribe su contraseña.
Your account: Tu cuenta
Change your password: Cambiar tu contraseña
Current password: Contraseña actual
New password: Contraseña nueva
At least 12 characters.: 12 caracteres como mínimo.
Your password is changed, and your other sessions have ended.: Has cambiado la contraseña y tus demás sesiones se han cerrado.
The session has ended.: La sesión se ha cerrado.
You are here: Estás aquí
Switch: Cambiar
Open sessions: Sesiones abiertas
Signed in: Inicio
Ends: Termina
Address: Dirección
Browser: Navegador
This one: Esta
End: Cerrar
