This form was already sent, so nothing was done again. A key or a link is shown only once.: Este formulario ya se envió, así que no se ha repetido nada. Una clave o un enlace solo se muestra una vez.
Your projects' usage this month: Uso de tus proyectos este mes
'Limit for the whole organisation: {limit}': 'Límite de toda la organización: {limit}'
'API keys that they made and that still work: {count}. Revoke them under API keys.': 'Claves de API que creó y que siguen funcionando: {count}. Revócalas en Claves de API.'
Removing them ends their sessions, their connected apps, and the invitations and report links that they made.: Al quitar a esta persona terminan sus sesiones, sus aplicaciones conectadas y las invitaciones y los enlaces a informes que creó.
Keys that they made: Claves que creó
A key belongs to its project, so these go on working after they leave. Revoke any that they may have kept.: Una clave pertenece a su proyecto, así que estas siguen funcionando cuando se vaya. Revoca las que haya podido conservar.
They are the super admin of this service. Giving them another role here, or removing them, ends that in every organisation, for good.: Es el superadministrador de este servicio. Si le das otro rol aquí o lo quitas, deja de serlo en todas las organizaciones, para siempre.
They are the super admin of this service, and so an admin of every organisation. Only the organisation that they were set up in can end that.: Es el superadministrador de este servicio y, por tanto, administra todas las organizaciones. Solo la organización en la que se creó su cuenta puede ponerle fin.
Refused or failed: Rechazado o fallido
